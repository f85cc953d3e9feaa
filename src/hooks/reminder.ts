import { remind } from '../recall/reminder.ts';
import type { Handler } from './handlers.ts';

export const handle: Handler = async (store, { agent, sessionId, subagentId }) =>
  sessionId === undefined || subagentId ? undefined : remind(store, agent, sessionId);
