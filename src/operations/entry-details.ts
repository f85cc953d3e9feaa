import { findBoxes } from '../entry/boxes.ts';
import { entryDay, labelledSummary } from '../entry/display.ts';
import { entryTimeMs, shortId } from '../entry/id.ts';
import { findOpenItems } from '../journal/open-items.ts';
import { readJournal } from '../journal/read.ts';
import { requireEntry } from '../journal/references.ts';
import type { Store } from '../journal/store.ts';
import { countOf, oneLine, printable } from '../system/text.ts';
import { localTime } from '../system/time.ts';
import { readAnything } from './read.ts';

/** An entry as a person reads it. All of it is printable. */
export interface EntryDetails {
  id: string;
  summary: string;
  /** When, what, where and by whom, on one line. */
  facts: string;
  body: string;
}

export async function readDetails(store: Store, reference: string): Promise<EntryDetails> {
  const { entry, open } = await readJournal(store, (view) => {
    const entry = requireEntry(view, reference);
    return { entry, open: findOpenItems(view, { ids: [entry.id] }).length };
  });
  const { id, type, project, branch, agent, host, task, files = [], tags = [] } = entry;
  const read = await readAnything(store, id);
  // A mark that closes an item leaves its box in the file as it was.
  const boxes = type === 'note' || type === 'checkpoint' ? findBoxes(entry.body).length : 0;
  const facts = [
    `${entryDay(entry)} ${localTime(entryTimeMs(entry))}`,
    ...[type, shortId(id), project, branch, agent, host, task, files.join(', ')],
    tags.map((tag) => `#${tag}`).join(' '),
    boxes > 0 && `${open} of ${countOf(boxes, 'item')} still open`,
  ];
  return {
    id,
    summary: labelledSummary(entry),
    facts: oneLine(facts.filter(Boolean).join(' · ')),
    body: printable((read.kind === 'entry' && read.joined) || entry.body).trimEnd(),
  };
}
