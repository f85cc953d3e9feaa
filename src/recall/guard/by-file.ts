import { posix } from 'node:path';
import type { Filter } from '../../journal/filter.ts';
import { filterCondition } from '../../journal/index/conditions.ts';
import { splitTerms } from '../../journal/search/tokens.ts';
import type { View } from '../../journal/view.ts';
import type { Lead } from './warning.ts';

const LEADS = 50;

/**
 * The dead ends, constraints and decisions of a file, in that order and newest first: those whose `files` have it or
 * a folder above it, and those whose text has its path. `file` is as `files` would hold it.
 */
export function findByFile(view: View, here: Filter, file: string): Lead[] {
  const { sql, values } = filterCondition(here);
  const names = [file];
  for (let folder = posix.dirname(file); !/^[./~]$/.test(folder); folder = posix.dirname(folder))
    names.push(folder, `${folder}/`);
  // Without a dot or a slash, a name such as "build" is any word.
  const phrase = /[./]/.test(file) ? splitTerms(file).words.join(' ') : '';
  const rows = view.db.all<{ id: string; type: string; passage: string | null }>(
    `SELECT e.id, e.type, w.passage FROM (
       SELECT n FROM labels WHERE kind = 'file' AND value IN (SELECT value FROM json_each(?))
       UNION SELECT n FROM words CROSS JOIN entries ON n = words.rowid CROSS JOIN texts USING (n)
         WHERE words MATCH ? AND type IN ('rejection', 'constraint', 'decision', 'note') AND instr(json, ?)
     ) about CROSS JOIN entries e ON e.n = about.n LEFT JOIN warnings w ON w.n = e.n
     WHERE (w.k IS NOT NULL OR e.type = 'decision') AND ${sql}
     ORDER BY e.type NOT IN ('rejection', 'constraint'), w.k IS NULL, e.id DESC LIMIT ${LEADS}`,
    ...[JSON.stringify(names), `{summary body}: "${phrase}"`, file, ...values],
  );
  const decisions = rows.filter(({ type }) => type === 'decision');
  return [
    ...rows.flatMap(({ id, type, passage }) =>
      passage || type !== 'decision' ? { id, passage: passage ?? undefined } : [],
    ),
    ...decisions.map(({ id }) => ({ id })),
  ];
}
