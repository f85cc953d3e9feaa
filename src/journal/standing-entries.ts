import { type Entry, type EntryType, isStanding } from '../entry/entry.ts';
import { isBareItem } from './open-items.ts';
import { corrected, follow, type View } from './view.ts';

/** Types that say nothing of what an entry is, so that it takes the place of the one that it replaces. */
const STAND_INS: EntryType[] = ['supersede', 'correction', 'note'];

/**
 * What still holds of these entries, each once and in their order: one that was superseded gives way to its successor,
 * if that is of the same kind, and one that was corrected has its correction's text. An item's note is left to
 * the list of items.
 */
export function* standingEntries(view: View, entries: Iterable<Entry>): Generator<Entry> {
  const seen = new Set<string>();
  for (const entry of entries) {
    if (isBareItem(entry)) continue;
    const last = follow(view, entry, 'supersedes');
    if (!last || !isStanding(last) || !(last.type === entry.type || STAND_INS.includes(last.type))) continue;
    const wording = follow(view, last, 'corrects');
    // With its correction forgotten, all that is left of it is known to be wrong.
    if (!wording || seen.has(wording.id) || !isStanding(wording)) continue;
    seen.add(wording.id);
    yield corrected(view, last);
  }
}
