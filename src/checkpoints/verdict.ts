import type { EvidenceState } from '../entry/entry.ts';
import type { Store } from '../journal/store.ts';

export interface Verdict {
  state: EvidenceState;
  /** Why, for the writer. It is not stored. */
  reason?: string;
  /** The file that was found, by its absolute path. */
  file?: string;
}

/** Where a checkpoint is being written. */
export interface Scene {
  /** As seen from the checkpoint's folder. */
  store: Store;
  /** The top of the work tree. Absent outside a repository. */
  root?: string;
  /** The fingerprint of the code as it is now. */
  code?: string;
  agent?: string;
  sessionId?: string;
}

export function claimed(reason: string): Verdict {
  return { state: 'claimed', reason };
}
