import { entryDay, labelledSummary } from '../entry/display.ts';
import type { Entry } from '../entry/entry.ts';
import { entryTimeMs, shortId } from '../entry/id.ts';
import { localTime } from '../system/time.ts';
import { printTable } from './table.ts';
import { isTerminal } from './terminal.ts';

/** One entry to a line. Piped, it is `ID<TAB>project<TAB>summary`. */
export function printEntries(entries: Entry[]): Promise<void> {
  if (!isTerminal()) return printTable(entries.map((entry) => [entry.id, entry.project, labelledSummary(entry)]));
  const when = (entry: Entry): string => `${entryDay(entry)} ${localTime(entryTimeMs(entry))}`;
  return printTable(
    entries.map((entry) => [when(entry), shortId(entry.id), entry.project, entry.type, labelledSummary(entry)]),
    ['dim', 'yellow', 'cyan', 'dim'],
  );
}
