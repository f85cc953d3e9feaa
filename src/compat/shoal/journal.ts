import { ENTRY_TYPES, type Entry, extraText } from '../../entry/entry.ts';
import { entryTimeMs } from '../../entry/id.ts';
import { wholeText } from '../../importers/entry-text.ts';
import type { Filter } from '../../journal/filter.ts';
import { readJournal } from '../../journal/read.ts';
import type { Store } from '../../journal/store.ts';
import { favouredProject } from '../../operations/tasks.ts';
import { requireSession } from '../../sessions/find.ts';
import { type Session, sessionEntries } from '../../sessions/session.ts';

/** Shoal keeps handoffs apart from the journal. */
export const JOURNAL: Filter = { types: ENTRY_TYPES.filter((type) => !/^(mark|forget|rename|handoff)$/.test(type)) };

export interface JournalEntry {
  timestamp: string;
  source: string;
  content: string;
}

/** A session with its last `limit` entries, oldest first. */
export function readSessionJournal(
  store: Store,
  reference: string,
  limit?: number,
): Promise<{ session: Session; entries: JournalEntry[] }> {
  return readJournal(store, (view) => {
    const session = requireSession(view, reference, favouredProject(store));
    return { session, entries: sessionEntries(view, session.id, { ...JOURNAL, limit }).map(toJournalEntry) };
  });
}

export function toJournalEntry(entry: Entry): JournalEntry {
  return {
    timestamp:
      extraText(entry, 'timestamp') ??
      new Date(entryTimeMs(entry)).toISOString().replace('.000Z', '+00:00').replace('Z', '000+00:00'),
    source: entry.source === 'import' ? '' : (entry.source ?? ''),
    content: wholeText(entry),
  };
}

/** `2026-02-24 10:15:32`, or only its minute, as the timestamp has it. */
export function clock(timestamp: string, precision: 'minute' | 'second'): string {
  return timestamp.slice(0, precision === 'minute' ? 16 : 19).replace('T', ' ');
}
