import type { EntryType } from '../entry/entry.ts';
import { entryTimeMs } from '../entry/id.ts';
import { type Filter, resolveFilter } from '../journal/filter.ts';
import { filterCondition } from '../journal/index/conditions.ts';
import { readJournal } from '../journal/read.ts';
import type { Store } from '../journal/store.ts';
import type { View } from '../journal/view.ts';
import { unfinishedSessions } from '../sessions/live.ts';
import { foldMarks } from '../sessions/marks.ts';
import { listSessions, type Session } from '../sessions/session.ts';
import { type BrowseOptions, bestMatches, type Listing } from './browse.ts';

const WORK_TYPES: EntryType[] = ['checkpoint', 'note', 'decision', 'finding', 'rejection', 'open', 'close'];

export interface HeadedSession extends Session {
  /** The summary of its latest work. */
  headline?: string;
}

/** A session, and one of its entries, by which it is loaded. One that has no entry is whole already. */
interface Pointer {
  session: string;
  entry?: string;
  whole?: Session;
}

/** The most recently active first. A query keeps those whose name, ID or entries match, also if they are archived. */
export async function browseSessions(store: Store, options: BrowseOptions): Promise<Listing<HeadedSession>> {
  const pointers = await (options.query.trim() === '' ? activeSessions : matchingSessions)(store, options);
  return {
    total: pointers.length,
    page: ({ offset, limit }) => readJournal(store, (view) => load(view, pointers.slice(offset, offset + limit))),
  };
}

async function activeSessions(store: Store, options: BrowseOptions): Promise<Pointer[]> {
  const filter = resolveFilter(store.env, options);
  const unfinished = await unfinishedSessions(store, filter.projects);
  return readJournal(store, (view) => {
    const recorded = named(view, filter, '');
    const marks = foldMarks(
      view,
      recorded.map(({ session }) => session),
    );
    const unrecorded = unfinished.filter(({ id }) => !recorded.some(({ session }) => session === id));
    return newestFirst([
      ...recorded.filter(({ session }) => !marks.get(session)?.archived),
      ...unrecorded.map((whole) => ({ session: whole.id, whole })),
    ]);
  });
}

async function matchingSessions(store: Store, options: BrowseOptions): Promise<Pointer[]> {
  const filter = resolveFilter(store.env, options);
  const byName = await readJournal(store, (view) => named(view, filter, options.query.trim()));
  const byText = (await bestMatches(store, options)).flatMap(({ id, session_id }) =>
    session_id ? { session: session_id, entry: id } : [],
  );
  return [...new Map([...byName, ...byText].map((pointer) => [pointer.session, pointer])).values()];
}

/** The sessions whose ID starts with the text or whose name holds it, each by its last entry. */
function named(view: View, filter: Filter, text: string): Pointer[] {
  const { sql, values } = filterCondition({ ...filter, includeHidden: true });
  return view.db.all(
    `SELECT session, coalesce(max(id) FILTER (WHERE type <> 'mark'), max(id)) AS entry FROM entries e
     WHERE session IS NOT NULL AND type <> 'forget' AND ${sql}
     AND (instr(session, ?) = 1 OR instr(lower(session_name), lower(?))) GROUP BY session ORDER BY entry DESC`,
    ...[...values, text, text],
  );
}

function newestFirst(pointers: Pointer[]): Pointer[] {
  return pointers
    .map((pointer) => ({ pointer, timeMs: entryTimeMs({ id: pointer.entry ?? '', date: pointer.whole?.updated }) }))
    .sort((a, b) => b.timeMs - a.timeMs)
    .map(({ pointer }) => pointer);
}

function load(view: View, pointers: Pointer[]): HeadedSession[] {
  const recorded = listSessions(view, { ids: pointers.flatMap(({ entry }) => entry ?? []) });
  return pointers.flatMap(({ session, whole = recorded.find(({ id }) => id === session) }) => {
    const entries = view.db.all<{ id: string; type: EntryType }>(
      "SELECT id, type FROM entries WHERE session = ? AND type NOT IN ('mark', 'forget') ORDER BY id DESC LIMIT 50",
      session,
    );
    const latest = entries.find(({ type }) => WORK_TYPES.includes(type)) ?? entries[0];
    return whole ? { ...whole, headline: latest && view.get(latest.id)?.summary } : [];
  });
}
