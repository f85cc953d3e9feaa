import { discardIndex } from '../journal/index/connection.ts';
import { readJournal, type UnreadableFile, unreadableFiles } from '../journal/read.ts';
import type { Store } from '../journal/store.ts';

export interface Reindexed {
  entries: number;
  unreadable: UnreadableFile[];
}

/** Builds the index again from the files or, with `changed`, checks every file and reads those that differ. */
export function reindex(store: Store, { changed = false } = {}): Promise<Reindexed> {
  if (!changed) discardIndex(store);
  return readJournal(
    store,
    (view) => ({ entries: view.count({ includeHidden: true }), unreadable: unreadableFiles(store, view.db) }),
    { full: true },
  );
}
