import { markOwnText } from '../entry/frame.ts';
import { loadPrompt } from '../system/prompts.ts';
import type { Handler } from './handlers.ts';

/** Claude Code lets a hook shape its summary, and hands that over. Codex does neither, so there the agent is asked. */
export const handle: Handler = async (store, { agent, moment, cause, subagentId, compactSummary }) => {
  if (subagentId) return undefined;
  if (moment === 'before-compact') return markOwnText(loadPrompt(store.env, 'compaction'));
  if (agent === 'codex' && cause === 'compact') return markOwnText(loadPrompt(store.env, 'after-compaction'));
  if (compactSummary) await (await import('../capture/diary.ts')).keepCompactionSummary(store, compactSummary);
  return undefined;
};
