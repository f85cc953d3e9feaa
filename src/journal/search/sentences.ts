const LIST_MARK = /^\s*(?:[-*+]|\d+[.)])\s+(?:\[[ xX]\]\s+)?/;
const BLOCK_START = /\n(?= ?(?:\n|[-*+] |\d+[.)] |[#|]))/;
const SENTENCE_END = /(?<=[.!?]["')*]{0,2})(?<!\b(?:e\.g|i\.e|vs|etc|cf)\.) |(?<=[。！？])/;

/** The paragraphs, list items and headings of Markdown, each on one line and without its list mark. */
export function splitBlocks(text: string): string[] {
  return text
    .replace(/[^\S\n]+/g, ' ')
    .replace(/ ?\n[ \n]*\n/g, '\n\n')
    .replace(/^#.*/gm, '$&\n')
    .split(BLOCK_START)
    .map((block) => block.replace(LIST_MARK, '').replace(/\s+/g, ' ').trim())
    .filter(Boolean);
}

export function splitSentences(block: string): string[] {
  return block.split(SENTENCE_END).filter((sentence) => sentence.trim() !== '');
}
