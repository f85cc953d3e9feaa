import { noteEdit } from '../journal/edited-files.ts';
import type { Handler } from './handlers.ts';

export const handle: Handler = async ({ env }, { sessionId, tool }) => {
  if (sessionId !== undefined) for (const file of tool?.files ?? []) noteEdit(env, sessionId, file);
  return undefined;
};
