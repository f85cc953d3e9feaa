import type { Entry } from '../../entry/entry.ts';
import type { Database } from '../../system/sqlite.ts';
import { findDeadEnds } from './dead-ends.ts';
import { ideaTerms } from './idea.ts';
import { tokenize } from './tokens.ts';

/** Enters the entry that has the number `n` into the tables of `words-table.ts`. */
export function addWords(db: Database, n: number, entry: Entry): void {
  const { summary, type } = entry;
  // An imported body often starts with its summary, which would then count twice.
  const body = termsOf(entry.body.startsWith(`${summary}\n`) ? entry.body.slice(summary.length) : entry.body);
  const labels = termsOf([...(entry.files ?? []), ...(entry.tags ?? []), entry.task, entry.outcome].join(' '));
  const sql = 'INSERT INTO words (rowid, summary, body, labels) VALUES (CAST(? AS INTEGER), ?, ?, ?)';
  db.run(sql, n, termsOf(summary), body, labels);

  const addWarning = (passage: string | null, head: string, rest: string): void => {
    db.run('INSERT INTO warnings (n, passage) VALUES (?, ?)', n, passage);
    db.run(
      'INSERT INTO warning_words (rowid, idea, head, rest) VALUES (last_insert_rowid(), ?, ?, ?)',
      ...[ideaTerms(head).join(' '), termsOf(head), rest],
    );
  };
  if (type === 'rejection' || type === 'constraint' || entry.corrects) addWarning(null, summary, body);
  for (const passage of findDeadEnds(entry)) addWarning(passage, passage, '');
}

export function removeWords(db: Database, n: number): void {
  db.run('DELETE FROM words WHERE rowid = CAST(? AS INTEGER)', n);
  db.run('DELETE FROM warning_words WHERE rowid IN (SELECT k FROM warnings WHERE n = ?)', n);
  db.run('DELETE FROM warnings WHERE n = ?', n);
}

function termsOf(text: string): string {
  return tokenize(text).join(' ');
}
