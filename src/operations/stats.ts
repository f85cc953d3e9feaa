import { type CaptureStats, captureStats } from '../capture/stats.ts';
import { type FilterOptions, resolveFilter } from '../journal/filter.ts';
import { readJournal } from '../journal/read.ts';
import { redactFields } from '../journal/redaction/redact.ts';
import type { Store } from '../journal/store.ts';
import { type GuardCounts, guardCounts } from '../recall/guard/counts.ts';
import { type Activity, countActivity } from '../reports/activity.ts';

export interface Stats extends Activity {
  /** On this machine, whatever the filters say. */
  guard: GuardCounts;
  capture: CaptureStats;
}

export async function readStats(store: Store, options: FilterOptions = {}): Promise<Stats> {
  const filter = resolveFilter(store.env, options);
  const activity = await readJournal(store, (view) => countActivity(view, filter));
  return {
    ...redactFields(store, activity).fields,
    guard: guardCounts(store.env),
    capture: await captureStats(store, filter),
  };
}
