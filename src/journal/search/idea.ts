import { isUnspaced, splitTerms } from './tokens.ts';
import { topicTerms } from './topic.ts';

const CLAUSE_END =
  /[:;,.!?](?:\s|$)|[：；，。]|\s[—–(-]|—|\s(?=(?:because|since|but|so|as it|due to|in favou?r of|instead|rather than|(?:is|are|was|were) too|(?:do|does|did|will|would)(?: not|n['’]t)|breaks|broke|fail(?:s|ed)|cause[sd])\b)/i;
const VERDICT =
  /\b(?:reject(?:ed|ion)?|ruled? out|abandon(?:ed)?|decided against|gave up on|dead.end|tried|considered|constraint|for now|(?:never|no|(?:can)?not|\w+n['’]t)(?: work)?|must|avoid|too \w+)\b|放弃|拒绝|不要/gi;

/** The terms of what a warning is about, without its reason: "redis cart" in "Rejected Redis for the cart: too costly". */
export function ideaTerms(text: string): string[] {
  let opening = '';
  let terms: string[] = [];
  for (const clause of text.slice(0, 400).split(CLAUSE_END)) {
    opening += ` ${clause}`;
    const plain = opening.replace(VERDICT, ' ');
    const { words } = splitTerms(plain);
    // The other names of a compound would count one word several times.
    terms = topicTerms(plain).filter((term) => words.includes(term) || isUnspaced(term));
    // One word without a verdict is only a label, as in "Checkout: tried a longer timeout".
    if (terms.length > 1 || (terms.length > 0 && plain !== opening)) break;
  }
  return terms;
}
