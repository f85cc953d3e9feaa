import type { TranscriptEvent, TranscriptRef } from '../agents/transcript.ts';
import { hashText } from '../entry/hash.ts';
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

/** What has been taken from transcripts before. Tombstones count, so what was forgotten is not taken again. */
export interface Taken {
  /** Whether a backfilled note ends at this event, and so stands for all that came before. */
  endsAt(event: string): boolean;
  isClassified(message: string): boolean;
  /** Whether an entry that was made of this message has been forgotten, so that it may not even be quoted. */
  isForgotten(message: string): boolean;
}

export function readTaken(view: View): Taken {
  const lookUp = (condition: string): ((origin: string) => boolean) => {
    const sql = `SELECT group_concat(origin_hash, ' ') AS hashes FROM entries WHERE ${condition}`;
    const hashes = new Set(view.db.get<{ hashes: string | null }>(sql)?.hashes?.split(' '));
    return (origin) => hashes.size > 0 && hashes.has(hashText(origin));
  };
  const [isKnown, hasTombstone] = [lookUp('origin_hash IS NOT NULL'), lookUp("type = 'forget'")];
  const isClassified = (message: string): boolean => isKnown(candidateOrigin(message, 1));
  const numbers = Array.from({ length: MOST_ENTRIES }, (_, index) => index + 1);
  return {
    endsAt: isKnown,
    isClassified,
    isForgotten: (message) =>
      isClassified(message) && numbers.some((number) => hasTombstone(candidateOrigin(message, number))),
  };
}
