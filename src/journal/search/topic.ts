import { STOP_WORDS } from './english.ts';
import { isUnspaced, splitTerms, tokenize } from './tokens.ts';

let stopTerms: Set<string> | undefined;

/** The distinct terms that say what a text is about: no stop words, and pairs of Chinese characters before single ones. */
export function topicTerms(text: string): string[] {
  const { words, extras } = splitTerms(text);
  const pairs = extras.filter(isUnspaced).join('');
  const isInPair = (word: string): boolean => pairs !== '' && pairs.includes(word);
  return [...new Set(words.concat(extras))].filter(
    (term) => !isStopTerm(term) && !([...term].length === 1 && isInPair(term)),
  );
}

export function isStopTerm(term: string): boolean {
  stopTerms ??= new Set(tokenize(STOP_WORDS));
  return stopTerms.has(term);
}
