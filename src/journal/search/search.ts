import type { Entry } from '../../entry/entry.ts';
import { DaybookError } from '../../system/errors.ts';
import { clip } from '../../system/text.ts';
import type { Filter, ProjectRef } from '../filter.ts';
import { follow, type View } from '../view.ts';
import { listForQuestion } from './listing.ts';
import { findLiterally } from './literal.ts';
import { bestPassage } from './passage.ts';
import { type Question, readQuestion } from './question.ts';
import { rankEntries } from './rank.ts';
import { weighTerms } from './weights.ts';

export const QUERY_LIMIT = 10_000;

export interface Hit {
  entry: Entry;
  /** The part of the body that matched or, when none did, the summary. */
  passage: string;
}

export interface SearchRequest {
  query: string;
  filter: Filter;
  /** Matches the text as it is, ignoring case, and orders by date. */
  literal?: boolean;
  /** The project whose entries rank higher. */
  favoured?: ProjectRef;
  /** What "last week" is counted from. */
  now?: Date;
  /** The IDs of the entries that opened unfinished tasks, which the journal itself cannot tell. */
  openTasks?(filter: Filter): string[];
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
  const { offset = 0, limit = Number.POSITIVE_INFINITY } = request.filter;
  const count = offset + limit;
  return withSuccessorsFirst(view, findHits(view, request, count)).slice(offset, count);
}

function findHits(view: View, request: SearchRequest, count: number): Hit[] {
  const { query, filter, literal, now = new Date() } = request;
  if (literal) return findLiterally(view, query, filter, count);
  const question = readQuestion(query, now);
  // Such as `=>`, or an emoji.
  if (question.terms.length === 0) return query.trim() ? findLiterally(view, query.trim(), filter, count) : [];
  if (question.hasTopic) return findByWords(view, question, request, count);

  const listed = listForQuestion(view, question, request, count);
  if (question.isOneWord) return [...findByWords(view, question, request, count), ...listed];
  // A journal without types still has its decisions in words.
  const isInWords = listed.length === 0 && !question.period && question.kind !== 'unfinished';
  return isInWords ? findByWords(view, question, request, count) : listed;
}

function findByWords(view: View, question: Question, { filter, favoured }: SearchRequest, count: number): Hit[] {
  const terms = weighTerms(view.db, question);
  const ids = rankEntries(view, { question, terms, filter, favoured }, count).slice(0, count);
  const load = (wanted: string[]): Entry[] => view.find({ ...filter, ids: wanted, limit: undefined, offset: 0 });
  const found = new Map(load(ids).map((entry) => [entry.id, entry]));
  const entries = ids.flatMap((id) => found.get(id) ?? []);
  // What replaced a match answers the question too, in whatever words. Only a quoted phrase rules it out.
  const successors = question.phrases ? [] : entries.flatMap((entry) => successorsOf(view, entry));
  const weights = new Map(terms.map(({ term, weight }) => [term, weight]));
  return [...entries, ...(successors.length > 0 ? load(successors) : [])].map((entry) => ({
    entry,
    passage: bestPassage(entry, weights),
  }));
}

/** Each entry once, and never above one that superseded or corrected it. */
function withSuccessorsFirst(view: View, hits: Hit[]): Hit[] {
  const waiting = new Map(hits.toReversed().map((hit) => [hit.entry.id, hit]));
  const ordered: Hit[] = [];
  const place = (id: string): void => {
    const hit = waiting.get(id);
    if (!hit) return;
    waiting.delete(id);
    successorsOf(view, hit.entry).forEach(place);
    ordered.push(hit);
  };
  for (const { entry } of hits) place(entry.id);
  return ordered;
}

/** The last word on an entry, and the entry that it names as its successor. */
function successorsOf(view: View, entry: Entry): string[] {
  const last = (['supersedes', 'corrects'] as const).map((kind) => follow(view, entry, kind)?.id);
  return [...last, entry.superseded_by, entry.corrected_by].filter(
    (id): id is string => id !== undefined && id !== entry.id,
  );
}
