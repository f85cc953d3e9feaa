import type { Entry } from '../entry/entry.ts';
import { type Filter, isSameProject, type ProjectRef } from '../journal/filter.ts';
import { nearMatches } from '../journal/references.ts';
import type { View } from '../journal/view.ts';
import { DaybookError } from '../system/errors.ts';
import { clip, oneLine } from '../system/text.ts';
import { listSessions, type Session } from './session.ts';

const CANDIDATES_SHOWN = 5;
const NEWEST_COMPARED = 500;
const SHORTEST_PREFIX = 8;

/** The session that a user's reference names, or an error that lists the near matches. */
export function requireSession(view: View, reference: string, here: ProjectRef = {}): Session {
  const session = findSession(view, reference, here);
  if (session) return session;
  const near = nearSessions(view, reference);
  const remedy = near ? `Did you mean:${near}` : '`daybook session list` shows them.';
  throw new DaybookError('not-found', `There is no session "${clip(reference, 80)}".`, remedy);
}

/**
 * By its ID, its name in any case, a name that it had, or the first eight characters of a UUID. Of several with one name,
 * a live session wins over an archived one, then one of this project. Anything else is an error.
 */
export function findSession(view: View, reference: string, here: ProjectRef = {}): Session | undefined {
  const text = reference.trim();
  const ids = view.db.all<{ id: string }>(
    `SELECT max(id) AS id FROM entries WHERE type <> 'forget' AND n IN (
       SELECT n FROM entries WHERE session = ?
       UNION SELECT n FROM entries WHERE session_name IS NOT NULL AND session_name = ? COLLATE NOCASE
       UNION SELECT n FROM entries WHERE ? AND session > ? AND session < ? || '~' AND session GLOB '????????-????-*'
     ) GROUP BY session`,
    ...[text, text, Number(text.length >= SHORTEST_PREFIX), text, text],
  );
  const preferences: ((session: Session) => boolean)[] = [
    ({ id }) => id === text,
    ({ name }) => name === text,
    ({ name }) => name?.toLowerCase() === text.toLowerCase(),
    ({ archived }) => !archived,
    (session) => isSameProject(session, here),
  ];
  const sessions = preferences.reduce(
    (left, isPreferred) => (left.some(isPreferred) ? left.filter(isPreferred) : left),
    ids.length > 0 ? listSessions(view, { ids: ids.map(({ id }) => id) }) : [],
  );
  if (sessions.length <= 1) return sessions[0];
  throw new DaybookError('ambiguous', `"${reference}" matches several sessions.`, `Give its ID:${listed(sessions)}`);
}

/** The newest handoff that matches, such as `{ ...hereFilter(env), branch }`. */
export function latestHandoff(view: View, filter: Filter): Entry | undefined {
  return view.find({ ...filter, types: ['handoff'], limit: 1 })[0];
}

/** A line for each session with an ID or name like that. */
export function nearSessions(view: View, reference: string): string {
  const newest = listSessions(view, { limit: NEWEST_COMPARED });
  const length = Math.max(reference.length, SHORTEST_PREFIX);
  return listed(nearMatches(reference, newest, ({ id, name = id }) => [id, id.slice(0, length), name]));
}

function listed(sessions: Session[]): string {
  return sessions
    .slice(0, CANDIDATES_SHOWN)
    .map(({ id, name, agent, project, updated }) => `\n  ${oneLine([id, name, agent, project, updated].join(' '))}`)
    .join('');
}
