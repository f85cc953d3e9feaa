import type { Fields } from '../entry/entry.ts';
import { listOf } from './filter.ts';
import { requireItem } from './open-items.ts';
import { readJournal } from './read.ts';
import { requireEntry } from './references.ts';
import type { Store } from './store.ts';

/** Links as a writer gives them: in any form that names an entry or an item. */
export interface LinkOptions {
  corrects?: string | string[];
  supersedes?: string | string[];
  resolves?: string | string[];
}

/** The links as they are stored, with full IDs. One that names nothing is refused. */
export async function resolveLinks(store: Store, options: LinkOptions): Promise<Fields> {
  const [corrects, supersedes, resolves] = [options.corrects, options.supersedes, options.resolves].map(listOf);
  if (!corrects && !supersedes && !resolves) return {};
  return readJournal(store, (view) => {
    const items = resolves?.map((reference) => requireItem(view, reference));
    return {
      corrects: corrects?.map((reference) => requireEntry(view, reference).id),
      supersedes: supersedes?.map((reference) => requireEntry(view, reference).id),
      resolves: items?.map(({ id }) => id),
      resolves_keys: items?.map(({ key }) => key),
    };
  });
}
