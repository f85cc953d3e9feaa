import { findBoxes } from '../../entry/boxes.ts';
import { type Entry, LINK_KINDS } from '../../entry/entry.ts';
import { hashText } from '../../entry/hash.ts';
import { entryTimeMs } from '../../entry/id.ts';
import { parseEntry } from '../../entry/parse.ts';
import { describeError } from '../../system/errors.ts';
import type { Database } from '../../system/sqlite.ts';
import { entryPath, fileStamp, readEntryText } from '../folder.ts';
import { redactBuiltIn, redactStrings } from '../redaction/built-in.ts';
import { addWords, removeWords } from '../search/index-words.ts';
import { encodeEntry } from './stored-entry.ts';

/** In the order of the table `entries`. */
const COLUMNS = [
  'project',
  'repo',
  'task',
  'session_id',
  'session_name',
  'agent',
  'host',
  'user',
  'branch',
  'commit',
  'cwd',
  'source',
  'status',
] as const;
const INSERT_ENTRY = `INSERT INTO entries VALUES (?, ?, ?, ?, ${COLUMNS.map(() => '?')}, ?)`;

interface IndexedFile {
  id: string;
  n: number;
  stamp: string;
}

/** Makes the index agree with these files, whether they are new, changed or gone. */
export function indexFiles(db: Database, folder: string, ids: string[]): void {
  let hasRemoved = false;
  db.transaction(() => {
    const sql = 'SELECT id, n, stamp FROM files WHERE id IN (SELECT value FROM json_each(?))';
    const indexed = new Map(db.all<IndexedFile>(sql, JSON.stringify(ids)).map((row) => [row.id, row]));
    // Numbered here: an insert that returns its row makes FTS5 write out its buffer each time.
    let n = db.get<{ last: number | null }>('SELECT max(n) AS last FROM files')?.last ?? 0;
    for (const id of ids) {
      // The stamp is taken before the text, so a change in between is seen next time.
      const stamp = fileStamp(entryPath(folder, id));
      const known = indexed.get(id);
      if (known?.stamp === stamp) continue;
      if (known) removeFile(db, known.n);
      hasRemoved ||= known !== undefined;
      if (stamp === undefined) continue;
      const { entry, problem = null } = readFile(entryPath(folder, id), id);
      db.run('INSERT INTO files VALUES (?, ?, ?, ?)', ++n, id, stamp, problem);
      if (entry) addEntry(db, n, entry);
    }
  });
  // Deleted text is overwritten in the main file, but stays in the log until that is emptied.
  if (hasRemoved) db.exec('PRAGMA wal_checkpoint(TRUNCATE)');
}

function readFile(path: string, id: string): { entry?: Entry; problem?: string } {
  try {
    const text = readEntryText(path);
    if (text.trim() === '') return {};
    const entry = parseEntry(id, path, text);
    // A file that a person wrote stays as it is, but a secret in it goes no further.
    return {
      entry: redactBuiltIn(text) === text ? entry : { ...redactStrings(entry, redactBuiltIn).fields, id, path },
    };
  } catch (error) {
    return { problem: describeError(error) };
  }
}

function addEntry(db: Database, n: number, entry: Entry): void {
  const originHash = entry.origin === undefined ? entry.origin_hash : hashText(entry.origin);
  const columns = [
    n,
    entry.id,
    entryTimeMs(entry),
    entry.type,
    ...COLUMNS.map((key) => entry[key] ?? null),
    originHash ?? null,
  ];
  db.run(INSERT_ENTRY, ...columns);
  db.run('INSERT INTO texts VALUES (?, ?)', n, encodeEntry(entry));
  for (const tag of entry.tags ?? []) db.run("INSERT OR IGNORE INTO labels VALUES (?, 'tag', ?)", n, tag);
  for (const file of entry.files ?? []) db.run("INSERT OR IGNORE INTO labels VALUES (?, 'file', ?)", n, file);
  addLinks(db, n, entry);
  if (entry.type === 'note' || entry.type === 'checkpoint') {
    for (const { number, key, text, ticked } of findBoxes(entry.body)) {
      if (!ticked) db.run('INSERT INTO boxes VALUES (?, ?, ?, ?, ?)', n, entry.id, number, key, JSON.stringify(text));
    }
  }
  addWords(db, n, entry);
}

function addLinks(db: Database, n: number, entry: Entry): void {
  for (const kind of LINK_KINDS) {
    const source = entry.type === 'forget' && kind !== 'forgets' ? (entry.forgets?.[0] ?? entry.id) : entry.id;
    entry[kind]?.forEach((link, position) => {
      const [, target = link, number] = (kind === 'resolves' && /^(.+)#(\d+)$/.exec(link)) || [];
      const item = number && (entry.resolves_keys?.[position] ?? `#${number}`);
      if (target !== source) db.run('INSERT INTO links VALUES (?, ?, ?, ?, ?)', n, source, kind, target, item ?? null);
    });
  }
}

function removeFile(db: Database, n: number): void {
  removeWords(db, n);
  for (const table of ['files', 'entries', 'texts', 'links', 'labels', 'boxes'])
    db.run(`DELETE FROM ${table} WHERE n = ?`, n);
}
