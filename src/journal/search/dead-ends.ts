import { linesOutsideFences } from '../../entry/boxes.ts';
import type { Entry } from '../../entry/entry.ts';
import { clip, oneLine } from '../../system/text.ts';
import { splitBlocks, splitSentences } from './sentences.ts';

const PASSAGE_LIMIT = 400;
const PASSAGES_LIMIT = 50;

const pattern = (...sources: string[]): RegExp => new RegExp(sources.join('|'), 'i');

/** Most entries have none of these, and are not looked at further. */
const HINT =
  /reject|ruled? |abandon|against|gave up|dead.end|tried|considered|alternatives|(?:not|n.t) work|discarded/i;

const GAVE_UP = String.raw`(?:rejected|ruled out|abandoned|decided against|gave up on|discarded the idea)\b`;
const WEIGHED = String.raw`(?:^|\b(?:we|i)(?: had| have)? )(?:(?:also|first|then|briefly|initially) )?(?:tried|considered|evaluated|looked at|thought about|experimented with)\b`;
const FAILED = String.raw`\b(?:(?:did|does|would|wo)(?: not|n['’]t) (?:work|help|scale)|reverted|rolled (?:it )?back|backed (?:it )?out|dropped it|no luck|made (?:it|things) worse|too (?:slow|heavy|costly|expensive|complex|fragile))\b`;

/** "Rejected" is also what servers do to requests, so the word alone is not enough. */
const VERDICT = pattern(
  String.raw`^(?:also |we |i )?${GAVE_UP}(?! (?:\w+ )?\w+s (?:are|were|will|now|get|go)\b)`,
  String.raw`\b(?:we|i)(?: have| had| also)? ${GAVE_UP}`,
  String.raw`\b(?:was|were|is|are|been) (?:ruled out|abandoned (?:because|as|for|in)|rejected (?:for now|in favou?r|as too)|a dead.end)`,
  String.raw`\b(?:idea|approach|option|alternative|design|plan)\b.{0,80}\b(?:was|were|been) (?:rejected|abandoned|discarded)`,
  String.raw`^(?:using|\w+ing (?:the|a|an|to))\b.{0,120}\b(?:was|were) (?:rejected|abandoned)(?! by| with)`,
  String.raw`\bconsidered and rejected|^dead.end\b|[:(—–] ?(?:rejected|ruled out)(?: for now)?[:.,;)]`,
);
const IS_WEIGHED = pattern(WEIGHED);
const TURNED_DOWN = pattern(String.raw`\b${GAVE_UP}`, String.raw`\bruled (?:it|that) out`, FAILED);
const BUT = /\bbut\b(?!.*\b(?:kept|works|worked|fine)\b)/i;
const NAMES_NOTHING = pattern(
  `^(?:(?:but|it|this|that|we|i|was|is|the|idea|approach|option) )*(?:${GAVE_UP}|ruled (?:it|that) out|(?:a )?dead.end)(?: it| this| that)?(?: ?[:.,;(—–-]| for now| because| as | since| due| in favou?r|$)`,
);
const HEADING = /^#+ |^[^.!?]{1,40}:$/;
const DEAD_END_HEADING =
  /^(?:#+ )?(?:(?:rejected|abandoned|discarded|failed) (?:alternatives|approaches|attempts|ideas|options)|rejected|ruled out|dead.ends?|alternatives (?:rejected|considered)|(?:what )?did(?: not|n['’]t) work):?$/i;

/**
 * The passages of a note or decision which say that an approach was rejected, each on one line. It is how a journal
 * without types holds its dead ends: "Considered building the CSV on the server. Rejected for now: …".
 */
export function findDeadEnds({ type, summary, body }: Pick<Entry, 'type' | 'summary' | 'body'>): string[] {
  if ((type !== 'note' && type !== 'decision') || !(HINT.test(summary) || HINT.test(body))) return [];
  const passages: string[] = [];
  let isListed = false;
  for (const block of splitBlocks(`${summary}\n\n${linesOutsideFences(body).join('\n')}`.replaceAll('**', ''))) {
    if (HEADING.test(block)) isListed = DEAD_END_HEADING.test(block);
    else if (isListed) passages.push(block);
    else if (HINT.test(block)) passages.push(...passagesOf(splitSentences(block)).slice(0, PASSAGES_LIMIT));
  }
  return [...new Set(passages.map((passage) => clip(oneLine(passage), PASSAGE_LIMIT)))].slice(0, PASSAGES_LIMIT);
}

function passagesOf(sentences: string[]): string[] {
  const passages: string[] = [];
  for (let at = 0; at < sentences.length; at++) {
    const [sentence = '', next = ''] = sentences.slice(at, at + 2).map((each) => each.slice(0, PASSAGE_LIMIT + 1));
    const isWeighed = IS_WEIGHED.test(sentence);
    const isAnswered = NAMES_NOTHING.test(next) || (isWeighed && TURNED_DOWN.test(next) && !IS_WEIGHED.test(next));
    if (isAnswered) {
      passages.push(`${sentence} ${next}`);
      at++;
    } else if (VERDICT.test(sentence) || (isWeighed && (TURNED_DOWN.test(sentence) || BUT.test(sentence)))) {
      if (!NAMES_NOTHING.test(sentence) || /: \S/.test(sentence)) passages.push(sentence);
    }
  }
  return passages;
}
