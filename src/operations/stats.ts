import { type FilterOptions, resolveFilter } from '../journal/filter.ts';
import { readJournal } from '../journal/read.ts';
import type { Store } from '../journal/store.ts';
import { type GuardCounts, guardCounts } from '../recall/guard/counts.ts';
import { type Activity, countActivity } from '../reports/activity.ts';

export interface Stats extends Activity {
  /** On this machine, whatever the filters say. */
  guard: GuardCounts;
}

export async function readStats(store: Store, options: FilterOptions = {}): Promise<Stats> {
  const filter = resolveFilter(store.env, options);
  const activity = await readJournal(store, (view) => countActivity(view, filter));
  return { ...activity, guard: guardCounts(store.env) };
}
