import type { TranscriptEvent, TranscriptRef } from '../agents/transcript.ts';
import { hashText } from '../entry/hash.ts';
import { entryTimeMs } from '../entry/id.ts';
import type { View } from '../journal/view.ts';

/** The most entries that are made of one message. */
export const MOST_ENTRIES = 8;

/** Where an event stands in its transcript. */
export interface Place {
  position: number;
  time: string;
  /** How many events just before it have the same time. */
  repeats: number;
}

export function nextPlace(last: Place | undefined, { position, time }: TranscriptEvent): Place {
  return { position, time, repeats: last?.time === time ? last.repeats + 1 : 0 };
}

/** An event's name. It stays the same as the transcript grows, and on another machine. */
export function eventOrigin({ agent, sessionId }: TranscriptRef, { time, repeats }: Place): string {
  return `${agent}:${sessionId}:${time}${repeats > 0 ? `+${repeats}` : ''}`;
}

/** The origin of the nth entry that was made of one message. */
export function candidateOrigin(message: string, number: number): string {
  return `${message}#${number}`;
}

/**
 * What has been made of an event before. `noted`: a backfilled note ends at it, and stands for all up to there, even
 * once that note is forgotten. `classified`: entries were made of it. `forgotten`: one of those has been forgotten.
 */
export type Use = 'noted' | 'classified' | 'forgotten' | undefined;
export type Taken = (origin: string, time: string) => Use;

export function readTaken(view: View): Taken {
  const joined = (column: string, from: string): string[] =>
    view.db.get<{ all: string | null }>(`SELECT group_concat(${column}, ' ') AS "all" FROM ${from}`)?.all?.split(' ') ??
    [];
  const known = new Set(joined('origin_hash', 'entries WHERE origin_hash IS NOT NULL'));
  const forgotten = new Set(joined('origin_hash', "entries WHERE type = 'forget'"));
  // An entry has the time of its event, so most events are ruled out without the cost of a hash.
  const times = new Set([
    ...joined('time_ms', 'entries WHERE origin_hash IS NOT NULL').map(Number),
    ...joined('target', "links WHERE kind = 'forgets'").map((id) => entryTimeMs({ id })),
  ]);
  const numbers = Array.from({ length: MOST_ENTRIES }, (_, index) => index + 1);
  return (origin, time) => {
    if (times.size === 0 || !times.has(Date.parse(time))) return undefined;
    if (known.has(hashText(origin))) return 'noted';
    const hashes = numbers.map((number) => hashText(candidateOrigin(origin, number)));
    if (hashes.some((hash) => forgotten.has(hash))) return 'forgotten';
    return hashes.some((hash) => known.has(hash)) ? 'classified' : undefined;
  };
}
