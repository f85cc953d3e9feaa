import type { ProjectRef } from '../journal/filter.ts';
import type { Environment } from '../system/environment.ts';
import { type StateFile, stateFile } from '../system/state.ts';
import { fingerprint } from '../system/text.ts';

/** What the person at this machine has seen and agreed to. It is never synced, so no file in the journal can add to it. */
export interface Approvals {
  rules: string[];
  /** The repositories' files that were given a block on request. */
  files: (ProjectRef & { path: string })[];
}

export function approvalsFile(env: Environment): StateFile<Approvals> {
  return stateFile(env, 'approved-rules');
}

/** It covers the wording and the project, so a rule that is edited afterwards has to be approved again. */
export function approvalOf(id: string, text: string, project: string | undefined): string {
  return fingerprint(JSON.stringify([id, text, project]));
}
