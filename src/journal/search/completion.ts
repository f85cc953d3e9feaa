import type { Database } from '../../system/sqlite.ts';
import { splitTerms } from './tokens.ts';

const COMPARED = 40;
const OFFERED = 3;

/** A query that is still being typed, with the commonest terms that its last word may become. */
export function completeQuery(db: Database, query: string): string {
  const [typed] = /[\p{L}\p{N}]{2,}$/u.exec(query) ?? [];
  const [start] = splitTerms(typed ?? '').words;
  if (start === undefined) return query;
  const terms = db
    .all<{ term: string }>(
      'SELECT term FROM (SELECT term, doc FROM vocabulary WHERE term >= ? AND term < ? LIMIT ?) ORDER BY doc DESC',
      ...[start, `${start}\u{10ffff}`, COMPARED],
    )
    .map(({ term }) => term);
  return terms.includes(start) ? query : [query, ...terms.slice(0, OFFERED)].join(' ');
}
