import { statSync } from 'node:fs';
import { findTranscript, subagentTranscripts } from '../agents/transcripts.ts';
import type { Handler } from './handlers.ts';

/** What can be read twice over within a hook's time, on a busy machine. */
const INLINE_LIMIT_BYTES = 4 * 1024 * 1024;

/** Writes the handoff. A long transcript or an outside redactor is left to a process of its own, which has no deadline. */
export const handle: Handler = async (store, { agent, sessionId }) => {
  if (sessionId === undefined) return undefined;
  const ref = findTranscript(store.env, agent, sessionId);
  const paths = new Set((ref ? [ref, ...subagentTranscripts(ref)] : []).map(({ path }) => path));
  const bytes = [...paths].reduce((sum, path) => sum + (statSync(path, { throwIfNoEntry: false })?.size ?? 0), 0);
  if (bytes > INLINE_LIMIT_BYTES || store.config.redactor !== '') {
    const { runDetached } = await import('../system/detach.ts');
    runDetached(store.env, ['session', 'handoff', '--save', '--source', 'hook', '--', sessionId], {
      DAYBOOK_DIR: store.folder,
    });
  } else {
    const { endSession } = await import('../operations/handoffs.ts');
    await endSession(store, sessionId);
  }
  return undefined;
};
