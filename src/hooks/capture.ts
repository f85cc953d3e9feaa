import { findTranscript } from '../agents/transcripts.ts';
import { enqueue } from '../capture/queue.ts';
import { currentTask } from '../journal/current-task.ts';
import { runDetached } from '../system/detach.ts';
import { findRepository } from '../system/repository.ts';
import type { Handler } from './handlers.ts';

/** Queues the turn that has just ended, and leaves it to a worker: a hook neither waits for a model nor starts one. */
export const handle: Handler = async (store, { agent, sessionId, cwd, subagentId }) => {
  const { env } = store;
  const transcript = sessionId && !subagentId && findTranscript(env, agent, sessionId);
  if (!transcript) return undefined;
  enqueue(store, { transcript, cwd, task: currentTask(env, sessionId, findRepository(cwd)?.project) });
  runDetached(env, ['capture'], { DAYBOOK_DIR: store.folder });
  return undefined;
};
