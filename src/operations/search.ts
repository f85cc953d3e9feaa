import { type EntryJson, entryToJson } from '../entry/entry.ts';
import { type FilterOptions, resolveFilter } from '../journal/filter.ts';
import { readJournal } from '../journal/read.ts';
import { type Hit, searchEntries } from '../journal/search/search.ts';
import type { Store } from '../journal/store.ts';
import { findRepository } from '../system/repository.ts';

const DEFAULT_LIMIT = 20;

export interface SearchOptions extends FilterOptions {
  literal?: boolean;
}

/** Best first; the current project ranks higher. */
export function search(store: Store, query: string, options: SearchOptions = {}): Promise<Hit[]> {
  const filter = resolveFilter(store.env, options, DEFAULT_LIMIT);
  const favoured = findRepository(store.env.cwd);
  return readJournal(store, (view) => searchEntries(view, { query, filter, literal: options.literal, favoured }));
}

export function hitToJson({ entry, passage }: Hit): EntryJson {
  return { ...entryToJson(entry), passage };
}
