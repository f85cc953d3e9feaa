import type { Entry } from '../../entry/entry.ts';
import type { Filter } from '../filter.ts';
import { filterCondition, NOT_DROPPED } from '../index/conditions.ts';
import type { View } from '../view.ts';

export interface DeadEnds {
  entry: Entry;
  /** Empty for a rejection, which is a dead end as a whole. */
  passages: string[];
}

/** Rejections, and the notes and decisions that tell of one, newest first. Superseded ones are among them. */
export function listDeadEnds(view: View, filter: Filter): DeadEnds[] {
  const { sql, values } = filterCondition(filter);
  const rows = view.db.all<{ id: string; passages: string }>(
    `SELECT e.id, json_group_array(w.passage) FILTER (WHERE w.passage IS NOT NULL) AS passages
     FROM warnings w CROSS JOIN entries e ON e.n = w.n
     WHERE (e.type = 'rejection' OR w.passage IS NOT NULL) AND ${sql} AND ${NOT_DROPPED}
     GROUP BY e.id ORDER BY e.id DESC LIMIT ? OFFSET ?`,
    ...[...values, filter.limit ?? -1, filter.offset ?? 0],
  );
  const passages = new Map(rows.map((row) => [row.id, row.passages]));
  return view
    .find({ ids: [...passages.keys()] })
    .map((entry) => ({ entry, passages: JSON.parse(passages.get(entry.id) ?? '[]') }));
}

/** What `findDeadEnds` gave for an entry when it was indexed. */
export function storedPassages(view: View, { id }: Entry): string[] {
  const sql = 'SELECT passage FROM entries JOIN warnings USING (n) WHERE id = ? AND passage IS NOT NULL ORDER BY k';
  return view.db.all<{ passage: string }>(sql, id).map(({ passage }) => passage);
}
