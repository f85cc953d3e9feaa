import { makeId } from '../../src/entry/id.ts';

const START_MS = Date.parse('2026-01-05T09:00:00Z');

/** The ID of an entry that was written that many minutes after a fixed morning. */
export const idAt = (minute: number): string =>
  makeId(new Date(START_MS + minute * 60_000), minute.toString(36).padStart(4, '0'));

/** Plants entries a minute apart, or at `minute`, each with these fields unless it has its own. */
export function planter(box, shared = {}) {
  let next = 0;
  return (type: string, summary: string, { body = '', minute = next++, ...fields } = {}): string => {
    const all = Object.entries({ project: 'acme', type, summary, ...shared, ...fields }).filter(([, value]) => value);
    const quoted = all.map(([key, value]) => [key, JSON.stringify(value)]);
    return box.plant(idAt(minute), { ...Object.fromEntries(quoted), format: 1 }, body);
  };
}
