import type { Entry } from '../../entry/entry.ts';
import { findDeadEnds } from './dead-ends.ts';
import { ideaTerms } from './idea.ts';
import { tokenize } from './tokens.ts';

type WordsRow = [summary: string, body: string, labels: string];
type WarningRow = [passage: string | null, idea: string, head: string, rest: string];

/** An entry's terms, for the table `words`. */
export function wordsRow({ summary, body, files = [], tags = [], task, outcome }: Entry): WordsRow {
  // An imported body often starts with its summary, which would then count twice.
  const rest = body.startsWith(`${summary}\n`) ? body.slice(summary.length) : body;
  return [termsOf(summary), termsOf(rest), termsOf([...files, ...tags, task, outcome].join(' '))];
}

/** What the guard may raise of an entry, for the tables `warnings` and `warning_words`. */
export function warningRows(entry: Entry, [summaryTerms, bodyTerms]: WordsRow): WarningRow[] {
  const rows = findDeadEnds(entry).map((text): WarningRow => [text, ideaTerms(text).join(' '), termsOf(text), '']);
  const isWarning = entry.type === 'rejection' || entry.type === 'constraint' || entry.corrects;
  return isWarning ? [[null, ideaTerms(entry.summary).join(' '), summaryTerms, bodyTerms], ...rows] : rows;
}

function termsOf(text: string): string {
  return tokenize(text).join(' ');
}
