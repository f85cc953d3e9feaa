import { existsSync, readFileSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Entry } from '../entry/entry.ts';
import { entryPath } from '../journal/folder.ts';
import { discardIndex, withIndex } from '../journal/index/connection.ts';
import { indexPath, indexPrefix, removeIndexFile } from '../journal/index/schema.ts';
import { readJournal } from '../journal/read.ts';
import type { Store } from '../journal/store.ts';
import type { View } from '../journal/view.ts';
import { fileError } from '../system/errors.ts';
import { findCopies, listFiles, removeCopies } from './copies.ts';
import { entryInFile, linkAside, type Mark, NAMESAKE_MARK, SUFFIX_LENGTH, VERSION_MARK } from './entry-file.ts';
import type { KeptBoth } from './last-sync.ts';
import { hasTombstone } from './tombstone.ts';

/**
 * Removes the entries that a tombstone names and whose files are still here, and their text from all else that Daybook
 * keeps. An entry that only shares a forgotten one's bare name gets another name, unless it is among the `certain`.
 */
export async function eraseForgotten(store: Store, certain: ReadonlySet<string> = new Set()): Promise<KeptBoth[]> {
  const { folder } = store;
  const named = await readJournal(store, (view) => namedByTombstones(view, folder));
  const namesakes = named.filter(({ entry, isMeant }) => !isMeant && !certain.has(entry.id));
  const doomed = named.filter((each) => !namesakes.includes(each)).map(({ entry }) => entry);
  if (named.length === 0) return [];
  try {
    const renamed = namesakes.map(({ entry: { id } }) => ({
      file: `${id}.md`,
      copy: linkAside(folder, `${id}.md`, NAMESAKE_MARK),
    }));
    // The files go last: if this is cut short, their text is still there to be looked for.
    removeCopies(findCopies(store, doomed));
    removeOtherIndexes(store, doomed);
    for (const { entry } of named) rmSync(entryPath(folder, entry.id), { force: true });
    await compactIndex(store);
    return renamed;
  } catch (error) {
    throw fileError(`remove forgotten entries from ${folder}`, error);
  }
}

/** The IDs of the files that sync has made of one under this name. */
export function copiesOf(view: View, id: string, mark: Mark): string[] {
  const start = id + mark;
  const sql = 'SELECT id FROM files WHERE id > ? AND id < ? AND length(id) = length(?) + ?';
  return view.db.all<{ id: string }>(sql, start, `${start}~`, start, SUFFIX_LENGTH).map((row) => row.id);
}

function namedByTombstones(view: View, folder: string): { entry: Entry; isMeant: boolean }[] {
  // "." is the character after "-", so the range holds the ID and the names of its copies.
  const targets = view.db.all<{ target: string; isHere: number }>(
    `SELECT DISTINCT target, EXISTS (SELECT 1 FROM files WHERE id = target) AS isHere
     FROM entries e CROSS JOIN links l ON l.n = e.n WHERE e.type = 'forget' AND l.kind = 'forgets'
     AND EXISTS (SELECT 1 FROM files WHERE id >= target AND id < target || '.')`,
  );
  return targets.flatMap(({ target, isHere }) => {
    const check = (id: string): { entry: Entry; isMeant: boolean } => {
      const entry = entryInFile(folder, id);
      return { entry, isMeant: hasTombstone(view, { ...entry, id: target }) };
    };
    return [
      ...(isHere ? [check(target)] : []),
      ...copiesOf(view, target, VERSION_MARK).map((id) => ({ ...check(id), isMeant: true })),
      // One machine may have renamed the entry while another forgot it.
      ...copiesOf(view, target, NAMESAKE_MARK)
        .map(check)
        .filter(({ isMeant }) => isMeant),
    ];
  });
}

/** Those of other releases, and those of this journal under another path. They are built again when needed. */
function removeOtherIndexes({ env, folder }: Store, entries: Entry[]): void {
  const current = indexPath(env, folder);
  for (const path of listFiles(dirname(current)).filter((each) => /\.sqlite(-wal)?$/.test(each))) {
    if (path.startsWith(current)) continue;
    const bytes = path.startsWith(indexPrefix(env, folder)) ? undefined : existsSync(path) && readFileSync(path);
    if (!bytes || entries.some(({ id }) => bytes.includes(id))) removeIndexFile(path.replace(/-wal$/, ''));
  }
}

/** SQLite overwrites a deleted row, but not the stale copies that it made when it moved the row between pages. */
async function compactIndex(store: Store): Promise<void> {
  await readJournal(store, () => {});
  const isClean = await withIndex(store, async (db, isOnDisk) => {
    db.exec('VACUUM');
    return isOnDisk && db.get<{ busy: number }>('PRAGMA wal_checkpoint(TRUNCATE)')?.busy === 0;
  });
  if (!isClean) discardIndex(store);
}
