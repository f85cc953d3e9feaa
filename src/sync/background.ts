import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Store } from '../journal/store.ts';
import { LOCK_EXPIRES_MS, waitForLock } from '../system/lock.ts';
import { nextSyncLock, STARTING_MS } from './request.ts';
import { syncJournal } from './sync.ts';

/** The writes within this time share a commit. */
const GATHERING_MS = 2000;
/** Where the state folder cannot be written, each write gets a sync of its own. */
const NO_QUEUE = { release: (): void => {} };

/** The process that `requestSync` starts. */
export async function syncInBackground(store: Store, { atOnce = false } = {}): Promise<void> {
  // Whoever still has the place after this long begins later than any write that counted on this process.
  const place = await waitForLock(nextSyncLock(store), STARTING_MS).catch(() => NO_QUEUE);
  if (!place) return;
  try {
    if (!atOnce) await sleep(GATHERING_MS);
    if (!existsSync(store.folder)) return;
    await syncJournal(store, { queue: { waitMs: LOCK_EXPIRES_MS + GATHERING_MS, leave: place.release } });
  } finally {
    place.release();
  }
}
