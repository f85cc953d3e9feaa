import { clip, oneLine } from '../system/text.ts';
import { localDay } from '../system/time.ts';
import { type Entry, isSuggestion, SUMMARY_LIMIT } from './entry.ts';
import { entryTimeMs, shortId } from './id.ts';

/** The local day on which an entry was written. */
export function entryDay(entry: Pick<Entry, 'id' | 'date'>): string {
  return localDay(entryTimeMs(entry));
}

/** The summary on one line, marked when it is only a suggestion or no longer the last word. */
export function labelledSummary(entry: Entry): string {
  return [
    isSuggestion(entry) && !entry.dropped_by && '[?]',
    // A summary that was written by hand can be of any length.
    clip(oneLine(entry.summary), 2 * SUMMARY_LIMIT),
    entry.dropped_by && '[dropped]',
    entry.superseded_by && `[superseded by ${oneLine(shortId(entry.superseded_by))}]`,
    entry.corrected_by && `[corrected by ${oneLine(shortId(entry.corrected_by))}]`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** `2026-10-07 decision 417k3fq: Build the CSV in a worker…` */
export function entryLine(entry: Entry): string {
  return `${entryDay(entry)} ${entry.type} ${oneLine(shortId(entry.id))}: ${labelledSummary(entry)}`;
}

/** Splits text of any length into a summary and a body, losing none of it. */
export function summaryAndBody(text: string): { summary: string; body: string } {
  const summary = clip(oneLine(/\S.*/.exec(text)?.[0] ?? ''), SUMMARY_LIMIT);
  return { summary, body: summary === text.trim() ? '' : text };
}
