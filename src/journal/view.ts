import type { Entry, LinkKind } from '../entry/entry.ts';
import type { Database } from '../system/sqlite.ts';
import type { Filter } from './filter.ts';
import { filterCondition } from './index/conditions.ts';
import { decodeEntry } from './index/stored-entry.ts';

/** The journal at one moment. Every entry that it gives knows what superseded, corrected, confirmed or dropped it. */
export interface View {
  /** Newest first. */
  find(filter: Filter): Entry[];
  /** Like `find`, but loads a page at a time: for a caller that stops early, or streams. Ignores `limit` and `offset`. */
  iterate(filter: Filter): Iterable<Entry>;
  count(filter: Filter): number;
  /** By full ID, hidden or not. */
  get(id: string): Entry | undefined;
  /** The IDs of the entries that link to this one in that way, oldest first. Some may since have been forgotten. */
  linkedFrom(id: string, kind: LinkKind): string[];
  /** Says that a fold's own SQL used a file's text, so that the query runs again if the file has changed. */
  saw(id: string, stamp: string): void;
  /** For folds that need their own SQL, on the tables in `index/schema.ts`. */
  db: Database;
}

interface Link {
  source: string;
  kind: string;
  target: string;
}

const PAGE = 100;

/** `onLoad` learns of every file whose text the caller has seen, and the stamp that it had when it was indexed. */
export function createView(db: Database, onLoad: (id: string, stamp: string) => void): View {
  const load = (filter: Filter, before?: string): Entry[] => {
    const { sql, values } = filterCondition(filter);
    const page = `SELECT e.n, e.id FROM entries e WHERE ${sql} ${before ? 'AND e.id < ?' : ''} ORDER BY e.id DESC LIMIT ? OFFSET ?`;
    const rows = db.all<{ id: string; stamp: string; json: string }>(
      `SELECT page.id, stamp, json FROM (${page}) page JOIN texts USING (n) JOIN files USING (n) ORDER BY page.id DESC`,
      ...[...values, ...(before ? [before] : []), filter.limit ?? -1, filter.offset ?? 0],
    );
    for (const { id, stamp } of rows) onLoad(id, stamp);
    return applyLinks(
      db,
      rows.map(({ json }) => decodeEntry(json)),
    );
  };
  return {
    db,
    saw: onLoad,
    find: (filter) => load(filter),
    get: (id) => load({ ids: [id], includeHidden: true })[0],
    *iterate(filter) {
      const paged = { ...filter, limit: PAGE, offset: 0 };
      for (let page = load(paged); page.length > 0; page = page.length < PAGE ? [] : load(paged, page.at(-1)?.id))
        yield* page;
    },
    count(filter) {
      const { sql, values } = filterCondition(filter);
      return db.get<{ count: number }>(`SELECT count(*) AS count FROM entries e WHERE ${sql}`, ...values)?.count ?? 0;
    },
    linkedFrom: (id, kind) => linkedFrom(db, id, kind),
  };
}

/**
 * The last word on an entry: the end of its chain of that link, or the entry itself. The chain passes through
 * forgotten entries, and is undefined when it ends in one.
 */
export function follow(view: View, entry: Entry, kind: 'supersedes' | 'corrects'): Entry | undefined {
  if (!(kind === 'supersedes' ? entry.superseded_by : entry.corrected_by)) return entry;
  return view.get(endOfChain(view.db, entry.id, kind));
}

/** The entry with the summary and body of its latest correction. */
export function corrected(view: View, entry: Entry): Entry {
  const correction = follow(view, entry, 'corrects');
  return correction && correction !== entry ? { ...entry, summary: correction.summary, body: correction.body } : entry;
}

function applyLinks(db: Database, entries: Entry[]): Entry[] {
  if (entries.length === 0) return entries;
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const links = db.all<Link>(
    `SELECT source, kind, target FROM links WHERE target IN (SELECT value FROM json_each(?))
     AND kind IN ('supersedes', 'corrects', 'confirms', 'drops') ORDER BY source`,
    JSON.stringify([...byId.keys()]),
  );
  for (const { source, kind, target } of links) {
    const entry = byId.get(target) as Entry;
    if (kind === 'supersedes' || kind === 'corrects') {
      if (endOfChain(db, target, kind) !== target)
        entry[kind === 'supersedes' ? 'superseded_by' : 'corrected_by'] = source;
    } else if (entry.status !== undefined || kind === 'confirms') {
      delete entry[kind === 'confirms' ? 'dropped_by' : 'confirmed_by'];
      entry[kind === 'confirms' ? 'confirmed_by' : 'dropped_by'] = source;
    }
  }
  return entries;
}

/** Among rival successors the greatest ID wins, and so it does within a cycle. */
function endOfChain(db: Database, id: string, kind: LinkKind): string {
  const chain = new Set([id]);
  for (let last = id; ; ) {
    const next = linkedFrom(db, last, kind).at(-1);
    if (next === undefined) return last;
    if (chain.has(next))
      return (
        [...chain]
          .slice([...chain].indexOf(next))
          .sort()
          .at(-1) ?? next
      );
    chain.add(next);
    last = next;
  }
}

function linkedFrom(db: Database, id: string, kind: LinkKind): string[] {
  return db
    .all<Link>('SELECT source FROM links WHERE target = ? AND kind = ? ORDER BY source', id, kind)
    .map(({ source }) => source);
}
