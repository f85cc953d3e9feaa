import { copyFileSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describeError } from '../../system/errors.ts';
import type { JsonObject } from '../../system/json.ts';
import { openDatabase } from '../../system/sqlite.ts';
import type { Source } from '../source.ts';

/** The rows of a table in one of Task Journal's databases. Older versions have fewer tables and columns. */
export function readTable(source: Source, path: string | undefined, table: 'tasks' | 'preferences'): JsonObject[] {
  if (path === undefined) return [];
  // SQLite writes beside a database even to read it, so it is given a copy.
  const folder = mkdtempSync(join(tmpdir(), 'daybook-import-'));
  const copy = join(folder, 'copy.sqlite');
  try {
    for (const suffix of ['', '-wal']) if (existsSync(path + suffix)) copyFileSync(path + suffix, copy + suffix);
    const db = openDatabase(copy);
    try {
      return db.get('SELECT 1 FROM sqlite_master WHERE name = ?', table) ? db.all(`SELECT * FROM ${table}`) : [];
    } finally {
      db.close();
    }
  } catch (error) {
    const message = `Its table "${table}" cannot be read: ${describeError(error)}. Restore the file, or move it away.`;
    source.errors.push({ file: path, line: 1, message });
    return [];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
