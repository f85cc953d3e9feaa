import { afterEach, expect, test, vi } from 'vitest';
import { daySpan, HOUR_MS, isoWeek, localDay, weekSpan } from '../../src/system/time.ts';

afterEach(() => vi.unstubAllEnvs());

test.each([
  ['Europe/Berlin', '2026-03-29T12:00Z', 23],
  ['Europe/Berlin', '2026-10-25T12:00Z', 25],
  ['America/Santiago', '2026-09-06T15:00Z', 23],
])('in %s the day of %s has %i hours', (zone, time, hours) => {
  vi.stubEnv('TZ', zone);
  const { sinceMs, untilMs } = daySpan(new Date(time));
  expect((untilMs + 1 - sinceMs) / HOUR_MS).toBe(hours);
  expect([localDay(sinceMs), localDay(untilMs)]).toEqual([time.slice(0, 10), time.slice(0, 10)]);
});

test.each([
  ['2026-12-28T00:00', '2026-W53', '2026-12-28'],
  ['2027-01-03T23:59', '2026-W53', '2026-12-28'],
  ['2027-01-04T00:00', '2027-W01', '2027-01-04'],
  ['2025-12-29T12:00', '2026-W01', '2025-12-29'],
])('local %s is in %s, which starts on %s', (time, week, monday) => {
  vi.stubEnv('TZ', 'Pacific/Auckland');
  expect([isoWeek(new Date(time)), localDay(weekSpan(new Date(time)).sinceMs)]).toEqual([week, monday]);
});
