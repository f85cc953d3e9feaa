import { stemmer } from 'stemmer';

const WORD = /[\p{L}\p{N}]+/gu;

/** The terms of a text, in order. The index and the query both use this, so they cannot disagree. */
export function tokenize(text: string): string[] {
  const folded = text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return (folded.match(WORD) ?? []).map(stemmer);
}
