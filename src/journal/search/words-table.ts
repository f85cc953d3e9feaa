import type { Entry } from '../../entry/entry.ts';
import type { Database } from '../../system/sqlite.ts';
import { findDeadEnds } from './dead-ends.ts';
import { tokenize } from './tokens.ts';

/** Raise it whenever the tokeniser, the finding of dead ends or one of these tables changes. */
export const WORDS_VERSION = 3;

// The tables hold terms, not text, so ranking reads them back without tokenising again. `secure-delete` takes a
// removed entry's terms out of the file, where FTS5 would only mark them as gone.
const termsTable = (name: string, columns: string): string => `
  CREATE VIRTUAL TABLE ${name} USING fts5(${columns}, tokenize = "ascii tokenchars '+#'");
  INSERT INTO ${name} (${name}, rank) VALUES ('secure-delete', 1);`;

export const WORDS_SCHEMA = `
  ${termsTable('words', 'summary, body, labels')}
  CREATE VIRTUAL TABLE vocabulary USING fts5vocab(words, 'row');

  -- What the guard may raise: a rejection, constraint or correction as a whole, or a passage that tells of a dead end.
  CREATE TABLE warnings (k INTEGER PRIMARY KEY, n INTEGER NOT NULL, passage TEXT);
  CREATE INDEX warnings_by_entry ON warnings (n);
  ${termsTable('warning_words', 'head, rest')}
`;

export function addWords(db: Database, n: number, entry: Entry): void {
  const { summary, body } = entry;
  const labels = [...(entry.files ?? []), ...(entry.tags ?? []), entry.task, entry.outcome].join(' ');
  // An imported body often starts with its summary, which would then count twice.
  const rest = body.startsWith(`${summary}\n`) ? body.slice(summary.length) : body;
  const columns = [summary, rest, labels].map((text) => tokenize(text).join(' '));
  db.run('INSERT INTO words (rowid, summary, body, labels) VALUES (CAST(? AS INTEGER), ?, ?, ?)', n, ...columns);
  if (entry.type === 'rejection' || entry.type === 'constraint' || entry.corrects) addWarning(db, n, null, columns);
  for (const passage of findDeadEnds(entry)) addWarning(db, n, passage, [tokenize(passage).join(' ')]);
}

function addWarning(db: Database, n: number, passage: string | null, [head = '', ...rest]: string[]): void {
  db.run('INSERT INTO warnings (n, passage) VALUES (?, ?)', n, passage);
  db.run('INSERT INTO warning_words (rowid, head, rest) VALUES (last_insert_rowid(), ?, ?)', head, rest.join(' '));
}

export function removeWords(db: Database, n: number): void {
  db.run('DELETE FROM words WHERE rowid = CAST(? AS INTEGER)', n);
  db.run('DELETE FROM warning_words WHERE rowid IN (SELECT k FROM warnings WHERE n = ?)', n);
  db.run('DELETE FROM warnings WHERE n = ?', n);
}

/** How many entries there are, in all projects. */
export function countIndexed(db: Database): number {
  return db.get<{ count: number }>('SELECT count(*) AS count FROM words_docsize')?.count ?? 0;
}

/** How many entries hold each term. */
export function countHolders(db: Database, terms: string[]): Map<string, number> {
  const counts = db.get<{ counts: string }>(
    `SELECT json_group_array((SELECT count(*) FROM words WHERE words MATCH '"' || value || '"')) AS counts FROM json_each(?)`,
    JSON.stringify(terms),
  );
  const list: number[] = JSON.parse(counts?.counts ?? '[]');
  return new Map(terms.map((term, index) => [term, list[index] ?? 0]));
}

/** FTS5's query for any of these terms. A term never holds a quotation mark, so no user's text becomes syntax. */
export function anyOf(terms: string[]): string {
  return `(${terms.map((term) => `"${term}"`).join(' OR ')})`;
}
