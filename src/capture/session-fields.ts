import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { agentField } from '../agents/agent.ts';
import type { SessionContext, TranscriptRef } from '../agents/transcript.ts';
import type { Fields } from '../entry/entry.ts';
import { machineFields } from '../journal/attribution.ts';
import type { Store } from '../journal/store.ts';
import { shortenPath } from '../system/places.ts';
import { findRepository } from '../system/repository.ts';

/** Where an entry that is made from a transcript belongs. Today's branch and commit say nothing of that time. */
export function sessionFields(store: Store, ref: TranscriptRef, { cwd, branch, model }: SessionContext): Fields {
  const repository = cwd === undefined ? undefined : findRepository(cwd);
  return {
    // A checkout that has been deleted is known only by its folder's name.
    project: repository?.project ?? (cwd === undefined || existsSync(cwd) ? undefined : basename(cwd)),
    repo: repository?.repo,
    cwd: cwd && shortenPath(store.env, cwd),
    ...machineFields(store),
    agent: agentField(ref.agent, model),
    session_id: ref.sessionId,
    branch,
  };
}
