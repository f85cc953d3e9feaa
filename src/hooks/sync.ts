import { noteHandoffs, takePulledHandoff } from '../operations/pulled-handoff.ts';
import { requestSync } from '../sync/request.ts';
import type { Handler } from './handlers.ts';

/** Pulls when a session starts, hands on a handoff that this brings, and sends what the session left when it ends. */
export const handle: Handler = async (store, { moment, sessionId }) => {
  const briefed = store.config.brief === 'on' ? sessionId : undefined;
  if (moment === 'prompt') return briefed && takePulledHandoff(store, briefed);
  if (moment === 'start' && briefed) await noteHandoffs(store, briefed);
  await requestSync(store, { atOnce: moment === 'start' });
  return undefined;
};
