import { agentOfField } from '../agents/agent.ts';
import { quoteWords } from '../agents/shell-line.ts';
import { resumeCommand } from '../agents/transcripts.ts';
import type { Entry } from '../entry/entry.ts';
import { compareIds, entryTimeMs, formatDate } from '../entry/id.ts';
import { type Filter, isEmptyFilter, type ProjectRef, projectOf } from '../journal/filter.ts';
import { type Condition, filterCondition } from '../journal/index/conditions.ts';
import type { View } from '../journal/view.ts';
import { foldMarks, type SessionMarks } from './marks.ts';

/** A session as JSON shows it. */
export interface Session extends ProjectRef {
  id: string;
  name?: string;
  agent?: string;
  host?: string;
  cwd?: string;
  branch?: string;
  started: string;
  updated: string;
  /** How many entries it has. */
  entries: number;
  archived: boolean;
  /** The command that takes it up again. */
  resume: string;
}

/** The filters keep the sessions that have a matching entry. Without `archived`, both kinds are given. */
export interface SessionFilter extends Filter {
  archived?: boolean;
}

interface Activity {
  id: string;
  entries: number;
  first: string;
  last: string;
}

/** The most recently active first. Text is loaded only for the page that is asked for. */
export function listSessions(view: View, filter: SessionFilter = {}): Session[] {
  const { archived, limit = Number.POSITIVE_INFINITY, offset = 0, ...entryFilter } = filter;
  const rows = readActivity(view, entryFilter);
  const marks = foldMarks(
    view,
    rows.map(({ id }) => id),
  );
  const page = rows
    .filter(({ id }) => archived === undefined || (marks.get(id)?.archived ?? false) === archived)
    .slice(offset, offset + limit);
  const ids = page.flatMap(({ first, last }) => [first, last]);
  const entries = new Map(view.find({ ids, includeHidden: true }).map((entry) => [entry.id, entry]));
  return page.map((row) => describeSession(row, marks.get(row.id), entries.get(row.first), entries.get(row.last)));
}

/** A session's entries, oldest first. With a `limit`, the last so many. */
export function sessionEntries(view: View, id: string, filter: Filter = {}): Entry[] {
  return view.find({ ...filter, ids: entryIds(view, id) }).reverse();
}

/** Marks are no activity, but a session may be nothing but the mark that names it. */
function readActivity(view: View, filter: Filter): Activity[] {
  const matching = filterCondition({ ...filter, includeHidden: true });
  const wanted = isEmptyFilter(filter)
    ? { sql: 'session IS NOT NULL', values: [] }
    : { ...matching, sql: `session IN (SELECT session FROM entries e WHERE type <> 'forget' AND ${matching.sql})` };
  const group = (count: string, { sql, values }: Condition): Activity[] =>
    view.db.all<Activity>(
      `SELECT session AS id, ${count} AS entries, min(id) AS first, max(id) AS last FROM entries e
       WHERE ${wanted.sql} AND ${sql} GROUP BY session`,
      ...[...wanted.values, ...values],
    );
  const rows = [...group('0', filterCondition({ types: ['mark'] })), ...group('count(*)', filterCondition({}))];
  return [...new Map(rows.map((row) => [row.id, row])).values()].sort((a, b) =>
    compareIds({ id: b.last }, { id: a.last }),
  );
}

/** The filter `session` would also take in another session that has this ID for its name. */
function entryIds(view: View, id: string): string[] {
  return view.db.all<{ id: string }>('SELECT id FROM entries WHERE session = ?', id).map((row) => row.id);
}

/** The first entry says whose session it is, since later ones may come from a supervisor. */
function describeSession(row: Activity, marks?: SessionMarks, first?: Entry, last?: Entry): Session {
  const client = agentOfField(first?.agent);
  // No client knows a session that `append` started, or that another tool numbered.
  const isClientsId = first?.session_name !== row.id && (!first?.origin || /^([\da-f]{8}-|ses_)/.test(row.id));
  return {
    id: row.id,
    name: marks?.name,
    agent: first?.agent,
    ...projectOf(first ?? {}),
    host: first?.host,
    cwd: first?.cwd,
    branch: last?.branch ?? first?.branch,
    started: formatDate(entryTimeMs({ id: row.first })),
    updated: formatDate(entryTimeMs({ id: row.last })),
    entries: row.entries,
    archived: marks?.archived ?? false,
    resume: client && isClientsId ? resumeCommand(client, row.id) : `daybook resume ${quoteWords([row.id])}`,
  };
}
