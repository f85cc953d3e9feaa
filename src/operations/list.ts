import type { Entry } from '../entry/entry.ts';
import { type Count, countBy } from '../journal/count-by.ts';
import { type FilterOptions, resolveFilter } from '../journal/filter.ts';
import { readJournal } from '../journal/read.ts';
import type { Store } from '../journal/store.ts';

const DEFAULT_LIMIT = 20;

/** The newest matches, oldest first. */
export function listEntries(store: Store, options: FilterOptions = {}): Promise<Entry[]> {
  const filter = resolveFilter(store.env, options, DEFAULT_LIMIT);
  return readJournal(store, (view) => view.find(filter).reverse());
}

export function countEntries(store: Store, field: string, options: FilterOptions = {}): Promise<Count[]> {
  const filter = resolveFilter(store.env, options);
  return readJournal(store, (view) => countBy(view, field, filter));
}
