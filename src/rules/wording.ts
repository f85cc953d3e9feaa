import { SUMMARY_LIMIT } from '../entry/entry.ts';
import { defuse } from '../entry/frame.ts';
import { similarity } from '../journal/search/similarity.ts';

const NEAR_DUPLICATE = 0.8;
const CONTRAST = /\S.*?\b(?:not|never|instead of|rather than|over)\b(.+)/i;

/** A rule as it is stored: without the bullet or the spaces that a model may put around it. */
export function tidyRule(text: string): string {
  return text.trim().replace(/^[-*] +/, '');
}

/** Why a text cannot be a rule, if it cannot. */
export function faultOfRule(text: string): string | undefined {
  if (text === '') return 'it is empty';
  if (/[\n\r\u2028\u2029]/.test(text)) return 'a rule is one line';
  if ([...text].length > SUMMARY_LIMIT) return `a rule has at most ${SUMMARY_LIMIT} characters`;
  if (/<!--|-->|daybook:rules/i.test(text)) return "it holds a comment mark, as the block's own markers do";
  return defuse(text) === text ? undefined : "it holds a control character, or one of an agent's own tags";
}

/** "Use pnpm, not npm" and "Use npm, not pnpm" share every word, so what each turns down has to agree as well. */
export function saysTheSame(a: string, b: string): boolean {
  const [first, second] = [CONTRAST.exec(a)?.[1], CONTRAST.exec(b)?.[1]];
  return similarity(a, b) >= NEAR_DUPLICATE && (!first || !second || similarity(first, second) > 0.5);
}
