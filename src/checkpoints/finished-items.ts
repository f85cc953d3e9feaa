import type { Entry } from '../entry/entry.ts';
import { projectOf } from '../journal/filter.ts';
import { listOpenItems, type OpenItem } from '../journal/open-items.ts';
import { topicTerms } from '../journal/search/topic.ts';
import type { View } from '../journal/view.ts';
import { readCheckpoint } from './body.ts';

const ITEMS_SHOWN = 5;
const LEAST_SHARE = 0.5;

/**
 * The project's open items that a checkpoint may have finished, likeliest first: those with at least half of their
 * words in its title or in one thing that it did. What it lists as remaining is not among them.
 */
export function findFinishedItems(view: View, checkpoint: Entry): OpenItem[] {
  const { done, remaining } = readCheckpoint(checkpoint);
  const [did, left] = [[checkpoint.summary, ...done], remaining].map((texts) =>
    texts.map((text) => new Set(topicTerms(text))),
  );
  return listOpenItems(view, { projects: [projectOf(checkpoint)] })
    .map((item) => {
      const terms = topicTerms(item.text);
      return { item, share: bestShare(terms, did), shareLeft: bestShare(terms, left) };
    })
    .filter(({ share, shareLeft }) => share >= LEAST_SHARE && share > shareLeft)
    .sort((a, b) => b.share - a.share)
    .slice(0, ITEMS_SHOWN)
    .map(({ item }) => item);
}

/** One word in common, such as "fix", is no sign unless the item has no other. */
function bestShare(terms: string[], texts: Set<string>[] = []): number {
  const shared = Math.max(0, ...texts.map((text) => terms.filter((term) => text.has(term)).length));
  return shared === 0 || shared < Math.min(2, terms.length) ? 0 : shared / terms.length;
}
