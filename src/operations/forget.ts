import { basename } from 'node:path';
import { purgeQueue } from '../capture/queue.ts';
import { type Entry, type EntryJson, entryToJson, LINK_KINDS } from '../entry/entry.ts';
import { compareIds, shortId } from '../entry/id.ts';
import { readJournal } from '../journal/read.ts';
import { requireEntry } from '../journal/references.ts';
import type { Store } from '../journal/store.ts';
import type { View } from '../journal/view.ts';
import { placeEntry } from '../journal/write.ts';
import { findCopies } from '../sync/copies.ts';
import { entryInFile, VERSION_MARK } from '../sync/entry-file.ts';
import { copiesOf, eraseForgotten } from '../sync/erase.ts';
import { type History, historyOf } from '../sync/history.ts';
import { hasTombstone, tombstoneOf } from '../sync/tombstone.ts';
import { DaybookError } from '../system/errors.ts';

/** A shorter summary turns up in entries that never quoted it. */
const SHORTEST_QUOTE = 12;

export interface ForgetPlan {
  entries: Entry[];
  /** The IDs among those asked for that have a tombstone and no file. */
  already: string[];
  /** The other files of Daybook's that go, or lose some lines. */
  copies: string[];
  /** Entries that stay, but may repeat the text: of the same session, linked to it, or quoting it. */
  review: Entry[];
  history?: History;
}

/** What forgetting those entries would remove, and what it would leave. It changes nothing. */
export async function planForget(store: Store, references: string[]): Promise<ForgetPlan> {
  const { entries, already, review } = await readJournal(store, (view) => {
    const ids = [...new Set(references.map((reference) => requireTarget(view, reference)))];
    const present = ids.filter((id) => hasFile(view, id));
    const all = new Set(present.flatMap((id) => [id, ...copiesOf(view, id, VERSION_MARK)]));
    const entries = [...all].map((id) => entryInFile(store.folder, id));
    const review = entries.flatMap((entry) => findRelated(view, entry)).filter(({ id }) => !all.has(id));
    return {
      entries,
      already: ids.filter((id) => !all.has(id)),
      review: [...new Map(review.map((entry) => [entry.id, entry])).values()].sort(compareIds),
    };
  });
  const copies = findCopies(store, entries).map(({ path }) => path);
  return { entries, already, copies, review, history: entries.length > 0 ? historyOf(store, entries) : undefined };
}

/** Writes the tombstones, then removes the entries and every copy of their text. Returns the tombstones. */
export async function applyForget(store: Store, { entries }: ForgetPlan): Promise<Entry[]> {
  // A forget that was cut short has written its tombstones already.
  const unmarked = await readJournal(store, (view) => entries.filter((entry) => !hasTombstone(view, entry)));
  const tombstones = unmarked.map((entry) => placeEntry(store, tombstoneOf(store, entry)).entry);
  purgeQueue(store, entries);
  await eraseForgotten(store, new Set(entries.map(({ id }) => id)));
  await store.afterWrite?.(tombstones);
  return tombstones;
}

export interface ForgetJson extends Omit<ForgetPlan, 'entries' | 'review'> {
  /** False when this is only the plan. */
  forgotten: boolean;
  entries: EntryJson[];
  review: EntryJson[];
  tombstones: EntryJson[];
}

export function forgetToJson({ entries, review, ...rest }: ForgetPlan, tombstones?: Entry[]): ForgetJson {
  return {
    forgotten: tombstones !== undefined,
    entries: entries.map(entryToJson),
    tombstones: tombstones?.map(entryToJson) ?? [],
    review: review.map(entryToJson),
    ...rest,
  };
}

/** The full ID. A file that cannot be read as an entry, and an entry that is forgotten already, can be named too. */
function requireTarget(view: View, reference: string): string {
  const name = basename(reference.trim(), '.md');
  const unlisted = view.db.get<{ id: string }>(
    `SELECT id FROM files WHERE id = ? UNION ALL SELECT target FROM links WHERE kind = 'forgets' AND ? IN (target, substr(target, 20))`,
    name,
    name,
  );
  const { id } = unlisted ?? requireEntry(view, reference);
  if (view.get(id)?.type !== 'forget') return id;
  throw new DaybookError(
    'invalid',
    `${shortId(id)} is a tombstone.`,
    'It holds no text, and without it the forgotten entry could come back.',
  );
}

function hasFile(view: View, id: string): boolean {
  return view.db.get('SELECT 1 FROM files WHERE id = ?', id) !== undefined;
}

function findRelated(view: View, { id, session_id, summary }: Entry): Entry[] {
  const quoting =
    summary.length < SHORTEST_QUOTE
      ? []
      : view.db.all<{ id: string }>(
          'SELECT id FROM texts JOIN entries USING (n) WHERE instr(json, ?)',
          JSON.stringify(summary).slice(1, -1),
        );
  const linking = LINK_KINDS.flatMap((kind) => view.linkedFrom(id, kind));
  return [
    ...(session_id === undefined ? [] : view.find({ session: session_id })),
    ...view.find({ ids: [...linking, ...quoting.map((row) => row.id)] }),
  ];
}
