import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Filter } from '../journal/filter.ts';
import { filterCondition } from '../journal/index/conditions.ts';
import { listLine } from '../journal/sections.ts';
import type { View } from '../journal/view.ts';

const MOST_NAMED = 200;

/** The files, branches and commits that the entries name, a line for each kind, the latest first. */
export function codeLines(view: View, filter: Filter, root: string | undefined, maxBytes: number): string[] {
  const { sql, values } = filterCondition(filter);
  const distinct = (column: string, join = ''): string[] =>
    view.db
      .all<{ value: string }>(
        `SELECT ${column} AS value FROM entries e ${join} WHERE ${column} IS NOT NULL AND ${sql}
         GROUP BY 1 ORDER BY max(e.id) DESC, 1`,
        ...values,
      )
      .map(({ value }) => value);
  const files = distinct('l.value', "CROSS JOIN labels l ON l.n = e.n AND l.kind = 'file'").map((file, position) =>
    root && position < MOST_NAMED && !file.startsWith('~') && !existsSync(resolve(root, file))
      ? `${file} (missing)`
      : file,
  );
  return [
    listLine('Files', files, 2 * maxBytes),
    listLine('Branches', distinct('branch'), maxBytes / 2),
    listLine('Written at commits', distinct('substr(commit_hash, 1, 7)'), maxBytes / 2),
  ].flat();
}
