import type { Entry } from '../../entry/entry.ts';
import { DaybookError } from '../../system/errors.ts';
import { clip, oneLine } from '../../system/text.ts';
import type { Filter, ProjectRef } from '../filter.ts';
import { filterCondition, projectCondition } from '../index/conditions.ts';
import type { View } from '../view.ts';
import { tokenize } from './tokens.ts';

export const QUERY_LIMIT = 10_000;

const STOP_WORDS = new Set(
  tokenize(
    'a an and are as at be by did do does for from how i in is it of on or that the this to was we were what when why with',
  ),
);

export interface Hit {
  entry: Entry;
  /** The part of the entry that matched. */
  passage: string;
}

export interface SearchRequest {
  query: string;
  filter: Filter;
  /** Matches the text as it is, ignoring case, and orders by date. */
  literal?: boolean;
  /** The project whose entries rank higher. */
  favoured?: ProjectRef;
}

/** Best first. Any string is a valid query, and any of its words may match. */
export function searchEntries(view: View, request: SearchRequest): Hit[] {
  if (clip(request.query, QUERY_LIMIT) !== request.query) {
    throw new DaybookError(
      'limit',
      'The query is longer than the limit of 10,000 characters.',
      'Search for its key words.',
    );
  }
  return request.literal ? searchLiterally(view, request) : searchWords(view, request);
}

function searchWords(view: View, { query, filter, favoured }: SearchRequest): Hit[] {
  const words = [...new Set(tokenize(query))];
  const terms = words.every((word) => STOP_WORDS.has(word)) ? words : words.filter((word) => !STOP_WORDS.has(word));
  if (terms.length === 0) return [];
  const where = filterCondition(filter);
  const here = favoured ? projectCondition(favoured) : { sql: 'FALSE', values: [] };
  const rows = view.db.all<{ id: string }>(
    `SELECT e.id FROM words CROSS JOIN entries e ON e.n = words.rowid WHERE words MATCH ? AND ${where.sql}
     ORDER BY bm25(words, 2, 1, 1) * iif(${here.sql}, 1.3, 1), e.id DESC LIMIT ? OFFSET ?`,
    ...[
      terms.map((term) => `"${term}"`).join(' OR '),
      ...where.values,
      ...here.values,
      filter.limit ?? -1,
      filter.offset ?? 0,
    ],
  );
  const matches = (line: string): boolean => tokenize(line).some((term) => terms.includes(term));
  return rows.flatMap(({ id }) => view.get(id) ?? []).map((entry) => ({ entry, passage: passageOf(entry, matches) }));
}

function searchLiterally(view: View, { query, filter }: SearchRequest): Hit[] {
  const fold = (text: string): string => text.replace(/\r?\n/g, ' ').toLowerCase();
  const matches = (text: string): boolean => fold(text).includes(fold(query));
  const { offset = 0, limit = Number.POSITIVE_INFINITY } = filter;
  const hits: Hit[] = [];
  for (const entry of view.iterate(filter)) {
    if (hits.length >= offset + limit) break;
    if (matches(entry.summary) || matches(entry.body)) hits.push({ entry, passage: passageOf(entry, matches) });
  }
  return hits.slice(offset);
}

function passageOf(entry: Entry, matches: (line: string) => boolean): string {
  return clip(oneLine(entry.body.split('\n').find(matches) ?? ''), 200);
}
