import { entryDay } from '../entry/display.ts';
import type { Entry, EntryType } from '../entry/entry.ts';
import { entryTimeMs } from '../entry/id.ts';

/** Daybook's own conclusions and bookkeeping. Counting them would let a rule support itself. */
export const NO_SOURCE: readonly EntryType[] = ['rule', 'reflection', 'mark', 'forget'];

export type Strength = 'one-off' | 'emerging' | 'strong';

/** How many different sessions these entries come from. Without a session, a diary is one, and so is a day's other entries. */
export function countSessions(entries: Entry[]): number {
  return new Set(entries.map((entry) => entry.session_id ?? (entry.type === 'diary' ? entry.id : entryDay(entry))))
    .size;
}

export function strengthOf(sessions: number): Strength {
  return sessions >= 3 ? 'strong' : sessions === 2 ? 'emerging' : 'one-off';
}

/** A compaction summary repeats the instructions that its session was given, so it is no evidence for one of them. */
export function isEcho(entry: Entry, inForceSinceMs: number | undefined): boolean {
  const isCompaction =
    entry.type === 'diary' && (entry.source === 'hook' || entry.tags?.includes('compaction') === true);
  return isCompaction && inForceSinceMs !== undefined && entryTimeMs(entry) >= inForceSinceMs;
}
