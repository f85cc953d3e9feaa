import { findBoxes } from '../entry/boxes.ts';
import { formatDate, shortId } from '../entry/id.ts';
import { DaybookError } from '../system/errors.ts';
import { clip, oneLine } from '../system/text.ts';
import type { Filter } from './filter.ts';
import { filterCondition, NOT_DROPPED } from './index/conditions.ts';
import { requireEntry } from './references.ts';
import type { View } from './view.ts';

export interface OpenItem {
  /** `<entry id>#<n>` */
  id: string;
  text: string;
  project?: string;
  repo?: string;
  date: string;
  task?: string;
  branch?: string;
  entry: string;
  key: string;
}

interface Row {
  entry: string;
  number: number;
  key: string;
  text: string;
  time_ms: number;
  project: string | null;
  repo: string | null;
  task: string | null;
  branch: string | null;
  isLinked: number;
}

/** The unticked boxes that nothing resolves, in entries that still stand. Newest entry first; repeats are not merged. */
export function findOpenItems(view: View, filter: Filter): OpenItem[] {
  const { sql, values } = filterCondition(filter);
  const rows = view.db.all<Row>(
    `SELECT e.id AS entry, b.number, b.key, b.text, e.time_ms, e.project, e.repo, e.task, e.branch,
       EXISTS (SELECT 1 FROM links WHERE target = e.id AND kind = 'supersedes') AS isLinked
     FROM boxes b CROSS JOIN entries e ON e.n = b.n
     WHERE NOT EXISTS (
       SELECT 1 FROM links WHERE target = e.id AND kind = 'resolves' AND (item IS NULL OR item IN (b.key, '#' || b.number))
     ) AND ${sql} AND ${NOT_DROPPED}
     ORDER BY e.id DESC, b.number`,
    ...values,
  );
  return rows
    .filter(({ entry, isLinked }) => !isLinked || !view.get(entry)?.superseded_by)
    .map((row) => ({
      id: `${row.entry}#${row.number}`,
      text: JSON.parse(row.text),
      project: row.project ?? undefined,
      repo: row.repo ?? undefined,
      date: formatDate(row.time_ms),
      task: row.task ?? undefined,
      branch: row.branch ?? undefined,
      entry: row.entry,
      key: row.key,
    }));
}

/** The box that a reference such as `417k3fq#2` names, open or not. The number may be left out when there is one box. */
export function requireItem(view: View, reference: string): Pick<OpenItem, 'id' | 'text' | 'entry' | 'key'> {
  const [, name = reference, number] = /^(.+)#(\d+)$/.exec(reference.trim()) ?? [];
  const entry = requireEntry(view, name);
  const boxes = entry.type === 'note' || entry.type === 'checkpoint' ? findBoxes(entry.body) : [];
  const box = number === undefined && boxes.length === 1 ? boxes[0] : boxes[Number(number) - 1];
  if (box) return { id: `${entry.id}#${box.number}`, text: box.text, entry: entry.id, key: box.key };
  const known = boxes
    .slice(0, 10)
    .map((each) => `\n  ${shortId(entry.id)}#${each.number} ${clip(oneLine(each.text), 100)}`);
  const remedy =
    known.length > 0 ? `That entry has:${known.join('')}` : 'That entry has none. `daybook todo` lists them.';
  throw new DaybookError('not-found', `There is no item "${reference}".`, remedy);
}

/** `417k3fq#2` */
export function shortItemId(id: string): string {
  return id.replace(/^.+(?=#\d+$)/, shortId);
}
