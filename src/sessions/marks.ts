import { filterCondition } from '../journal/index/conditions.ts';
import { type Statement, standing, successorsOf } from '../journal/last-word.ts';
import { groupBy } from '../journal/project-groups.ts';
import type { View } from '../journal/view.ts';

export interface SessionMarks {
  name?: string;
  archived: boolean;
  /** The IDs of the marks that a new name, or a new archive mark, has to supersede. */
  namings: string[];
  archivings: string[];
}

interface Row extends Statement {
  session: string;
  type: string;
  name: string | null;
  archived: string | null;
}

/** What names and archives each of these sessions. A mark's name beats one that an ordinary entry carries. */
export function foldMarks(view: View, sessionIds: string[]): Map<string, SessionMarks> {
  const { sql, values } = filterCondition({ includeHidden: true });
  const rows = view.db
    .all<Omit<Row, 'successors'> & { successors: string }>(
      `SELECT id, session, type, session_name AS name, ${successorsOf('e.id')} AS successors,
         CASE type WHEN 'mark' THEN (SELECT json ->> '$.extra.archived' FROM texts WHERE n = e.n) END AS archived
       FROM entries e WHERE n IN (SELECT n FROM entries WHERE session_name IS NOT NULL UNION SELECT n FROM entries WHERE type = 'mark')
       AND +session IN (SELECT value FROM json_each(?)) AND ${sql}`,
      ...[JSON.stringify(sessionIds), ...values],
    )
    .map((row): Row => ({ ...row, successors: JSON.parse(row.successors) }));
  const forgotten = new Set(
    view.db
      .all<{ target: string }>(
        "SELECT target FROM entries e JOIN links USING (n) WHERE e.type = 'forget' AND kind = 'forgets'",
      )
      .map(({ target }) => target),
  );
  return new Map(
    groupBy(rows, ({ session }) => session).map((group) => [group[0]?.session ?? '', fold(group, forgotten)]),
  );
}

function fold(rows: Row[], forgotten: Set<string>): SessionMarks {
  // What a forgotten mark superseded stays superseded.
  const stands = (marks: Row[]): Row[] =>
    standing(marks).filter(({ successors }) => !successors.some((id) => forgotten.has(id)));
  const named = rows.filter(({ name }) => name !== null);
  const marks = named.filter(({ type }) => type === 'mark');
  const namings = stands(marks);
  const archivings = stands(rows.filter(({ archived }) => archived !== null));
  return {
    name: (marks.length > 0 ? namings : standing(named)).at(-1)?.name ?? undefined,
    archived: archivings.at(-1)?.archived === 'true',
    namings: namings.map(({ id }) => id),
    archivings: archivings.map(({ id }) => id),
  };
}
