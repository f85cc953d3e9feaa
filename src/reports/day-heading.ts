import { daySpan, localDay } from '../system/time.ts';
import { longDay } from './digest/dates.ts';

/** `Today`, `Yesterday` or `Wednesday 7 October`, with the year when it is another. */
export function dayHeading(timeMs: number, now: Date): string {
  if (localDay(timeMs) === localDay(now)) return 'Today';
  if (localDay(timeMs) === localDay(daySpan(now, -1).sinceMs)) return 'Yesterday';
  const year = new Date(timeMs).getFullYear();
  return year === now.getFullYear() ? longDay(timeMs) : `${longDay(timeMs)} ${year}`;
}
