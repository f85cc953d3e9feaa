import type { Filter } from '../../journal/filter.ts';
import { filterCondition } from '../../journal/index/conditions.ts';
import { countHolders, countIndexed } from '../../journal/search/words-table.ts';
import type { View } from '../../journal/view.ts';
import { PRIOR_ENTRIES, rarity } from './prior.ts';
import { type Part, withNeighbours } from './prompt-parts.ts';
import { relevance, type WarningTerms } from './relevance.ts';
import type { Lead } from './warning.ts';

/** The keys of the warnings that hold each term. One that has it in its idea is there twice. */
type Postings = Map<string, number[]>;

interface Pairing {
  part: Part;
  k: number;
  promise: number;
}

const PAIRINGS_OF_A_PART = 20;
const PAIRINGS = 200;
const SMALL_JOURNAL_DOUBT = 5;

/** The dead ends and constraints that bear on a prompt's sentences, the closest first. */
export function findByPrompt(view: View, here: Filter, sentences: Part[]): Lead[] {
  const terms = [...new Set(sentences.flatMap((sentence) => sentence.terms))];
  const postings = loadPostings(view, here, terms);
  if (postings.size === 0) return [];
  const entries = countIndexed(view.db);
  const weights = new Map(
    [...countHolders(view.db, terms)].map(([term, holders]) => [term, rarity(term, holders, entries)]),
  );
  const pairings = best(
    withNeighbours(sentences).flatMap((part) => pair(part, postings, weights)),
    PAIRINGS,
  );
  const rows = view.db.all<WarningTerms & { k: number; id: string; passage: string | null }>(
    `SELECT w.k, e.id, w.passage, t.idea, t.head, t.rest FROM warnings w CROSS JOIN entries e ON e.n = w.n
     CROSS JOIN warning_words t ON t.rowid = w.k WHERE w.k IN (SELECT value FROM json_each(?))`,
    JSON.stringify(pairings.map(({ k }) => k)),
  );
  // Each sentence is another chance of a false alarm, and in a small journal every word looks rare.
  const doubt = Math.log(sentences.length) + SMALL_JOURNAL_DOUBT * Math.max(0, 1 - entries / PRIOR_ENTRIES);
  return rows
    .map((row) => {
      const scores = pairings.filter(({ k }) => k === row.k).map(({ part }) => relevance(part, row, weights, doubt));
      return { id: row.id, passage: row.passage ?? undefined, score: Math.max(...scores) };
    })
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score || (a.id < b.id ? 1 : -1));
}

/** The few warnings that are worth a close look for this part. */
function pair(part: Part, postings: Postings, weights: Map<string, number>): Pairing[] {
  const shared = new Map<number, number>();
  let whole = 0;
  for (const term of part.terms) {
    const weight = weights.get(term) ?? 0;
    whole += weight;
    for (const k of postings.get(term) ?? []) shared.set(k, (shared.get(k) ?? 0) + weight);
  }
  return best(
    [...shared].map(([k, weight]) => ({ part, k, promise: weight / Math.sqrt(whole) })),
    PAIRINGS_OF_A_PART,
  );
}

function best(pairings: Pairing[], count: number): Pairing[] {
  return pairings.sort((a, b) => b.promise - a.promise).slice(0, count);
}

// Lists come as one string each, and are filtered here: a join for every posting would be most of the hook's time.
function loadPostings(view: View, here: Filter, terms: string[]): Postings {
  const holding = (column: string): string =>
    `(SELECT json_group_array(rowid) FROM warning_words WHERE warning_words MATCH '${column}"' || value || '"')`;
  const rows = view.db.all<{ term: string; anywhere: string; inIdea: string }>(
    `SELECT value AS term, ${holding('')} AS anywhere, ${holding('idea: ')} AS inIdea FROM json_each(?)`,
    JSON.stringify(terms),
  );
  if (rows.every(({ anywhere }) => anywhere === '[]')) return new Map();
  const { sql, values } = filterCondition({ ...here, includeHidden: true });
  const ours = view.db.get<{ keys: string }>(
    `SELECT json_group_array(w.k) AS keys FROM entries e INDEXED BY entries_with_warnings
     CROSS JOIN warnings w ON w.n = e.n WHERE e.warnings > 0 AND ${sql}`,
    ...values,
  );
  const isOurs = new Set<number>(JSON.parse(ours?.keys ?? '[]'));
  const keysOf = (list: string): number[] => (JSON.parse(list) as number[]).filter((k) => isOurs.has(k));
  return new Map(rows.map(({ term, anywhere, inIdea }) => [term, [anywhere, inIdea].flatMap(keysOf)]));
}
