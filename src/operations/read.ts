import type { Entry } from '../entry/entry.ts';
import { readJournal } from '../journal/read.ts';
import { requireEntry } from '../journal/references.ts';
import type { Store } from '../journal/store.ts';

export function readEntries(store: Store, references: string[]): Promise<Entry[]> {
  return readJournal(store, (view) => references.map((reference) => requireEntry(view, reference)));
}
