import { longDay } from '../../reports/digest/dates.ts';
import { daySpan, localDay, localTime } from '../../system/time.ts';
import type { Span } from '../source.ts';

/** A row's time under the heading of its day. The results of a query are not in order of time, so each has its day. */
export function dated(timeMs: number, now: Date, query = ''): { group?: string; when: Span } {
  if (query.trim() !== '') return { when: { text: localDay(timeMs), tone: 'dim' } };
  return { group: dayHeading(timeMs, now), when: { text: localTime(timeMs), tone: 'dim' } };
}

/** `Today`, `Yesterday` or `Wednesday 7 October`, with the year when it is another. */
function dayHeading(timeMs: number, now: Date): string {
  if (localDay(timeMs) === localDay(now)) return 'Today';
  if (localDay(timeMs) === localDay(daySpan(now, -1).sinceMs)) return 'Yesterday';
  const year = new Date(timeMs).getFullYear();
  return year === now.getFullYear() ? longDay(timeMs) : `${longDay(timeMs)} ${year}`;
}
