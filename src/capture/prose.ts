import { linesOutsideFences } from '../entry/boxes.ts';
import { oneLine } from '../system/text.ts';

const NOT_PROSE = /^\s*(?:#{1,6}\s|[>|]|[-=*_]{3,}\s*$)/;
const LIST_MARK = /^\s*(?:[-*+]|\d+[.)])\s+(?:\[[ xX]\]\s+)?/;
const SENTENCE_END = /(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|etc)\.) (?!\p{Ll}+ )|(?<=[。！？])/u;

/** The sentences of a Markdown text, without its code blocks, headings, quotations and tables. */
export function sentences(markdown: string): string[] {
  return linesOutsideFences(markdown)
    .filter((line) => !NOT_PROSE.test(line))
    .flatMap((line) => oneLine(line.replace(LIST_MARK, '').replaceAll('**', '')).split(SENTENCE_END))
    .map((sentence) => sentence.trim())
    .filter(Boolean);
}
