import { agentOfField } from '../agents/agent.ts';
import { quoteWords } from '../agents/shell-line.ts';
import { resumeCommand } from '../agents/transcripts.ts';
import type { Entry } from '../entry/entry.ts';
import { entryTimeMs, formatDate } from '../entry/id.ts';
import { type Filter, type ProjectRef, projectOf } from '../journal/filter.ts';
import { filterCondition } from '../journal/index/conditions.ts';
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
  const { archived, limit = Number.POSITIVE_INFINITY, offset = 0 } = filter;
  const matching = filterCondition({ ...filter, includeHidden: true });
  const shown = filterCondition({});
  // A session may be nothing but the mark that names it.
  const rows = view.db.all<Activity>(
    `SELECT session AS id, count(*) FILTER (WHERE isShown) AS entries,
       coalesce(min(id) FILTER (WHERE isShown), min(id)) AS first, coalesce(max(id) FILTER (WHERE isShown), max(id)) AS last
     FROM (SELECT session, id, ${shown.sql} AS isShown FROM entries e
       WHERE session IN (SELECT session FROM entries e WHERE session IS NOT NULL AND type <> 'forget' AND ${matching.sql}))
     GROUP BY session ORDER BY last DESC`,
    ...[...shown.values, ...matching.values],
  );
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
