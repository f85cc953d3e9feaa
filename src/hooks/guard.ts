import { countWarning } from '../recall/guard/counts.ts';
import { guardFiles, guardPrompt } from '../recall/guard/guard.ts';
import type { Handler } from './handlers.ts';

/** On a prompt, and after a file was read or edited. */
export const handle: Handler = async (store, { moment, prompt = '', tool, subagentId }) => {
  const text = await (moment === 'prompt'
    ? guardPrompt(store, prompt, subagentId)
    : guardFiles(store, tool?.files ?? [], subagentId));
  if (text) countWarning(store.env, text);
  return text;
};
