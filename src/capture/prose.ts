import { linesOutsideFences } from '../entry/boxes.ts';
import { redactText } from '../journal/redaction/redact.ts';
import { splitBlocks, splitSentences } from '../journal/search/sentences.ts';
import type { Store } from '../journal/store.ts';
import { clip, printable } from '../system/text.ts';

const NOT_PROSE = /^\s*(?:#{1,6}\s|[>|]|[-=*_]{3,}\s*$)/;
/** How far past a cut the redactor looks, so that it still knows a secret that lies across it. */
const REDACTION_MARGIN = 16_000;

/** The paragraphs and list items of a Markdown text, without its code blocks, headings, quotations and tables. */
export function paragraphs(markdown: string): string[] {
  const lines = linesOutsideFences(markdown).map((line) => (NOT_PROSE.test(line) ? '' : line));
  // A line that ends in a colon is a label for what follows, not the start of its sentence.
  return splitBlocks(lines.join('\n').replaceAll('**', '').replace(/:$/gm, ':\n'));
}

export function sentences(markdown: string): string[] {
  return paragraphs(markdown).flatMap(splitSentences);
}

/** The start of a text. It is redacted before it is cut, as half a secret would pass for harmless. */
export function excerpt(store: Store, text: string, max: number): string {
  return clip(printable(redactText(store, text.slice(0, max + REDACTION_MARGIN))).trim(), max);
}

/** A Markdown quotation. Inside one, a check box is no open item and a heading is none of the entry's. */
export function quoted(text: string): string {
  return text.replace(/^/gm, '> ').replace(/^> $/gm, '>');
}
