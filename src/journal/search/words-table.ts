import type { Entry } from '../../entry/entry.ts';
import type { Database } from '../../system/sqlite.ts';
import { tokenize } from './tokens.ts';

/** Raise it whenever the tokeniser or the table changes: a row is removed by giving its terms again. */
export const WORDS_VERSION = 2;

// `secure-delete` takes a removed entry's terms out of the file, where FTS5 would only mark them as gone.
export const WORDS_SCHEMA = `
  CREATE VIRTUAL TABLE words USING fts5(summary, body, labels, content = '', tokenize = "ascii tokenchars '+#'");
  INSERT INTO words (words, rank) VALUES ('secure-delete', 1);
`;

export function addWords(db: Database, n: number, entry: Entry): void {
  db.run(
    'INSERT INTO words (rowid, summary, body, labels) VALUES (CAST(? AS INTEGER), ?, ?, ?)',
    n,
    ...columnsOf(entry),
  );
}

export function removeWords(db: Database, n: number, entry: Entry): void {
  const sql = "INSERT INTO words (words, rowid, summary, body, labels) VALUES ('delete', CAST(? AS INTEGER), ?, ?, ?)";
  db.run(sql, n, ...columnsOf(entry));
}

function columnsOf(entry: Entry): string[] {
  const labels = [...(entry.files ?? []), ...(entry.tags ?? []), entry.task, entry.outcome].join(' ');
  return [entry.summary, entry.body, labels].map((text) => tokenize(text).join(' '));
}
