import { type Entry, extraText, LINK_KINDS } from '../entry/entry.ts';
import { hashText } from '../entry/hash.ts';
import { machineFields } from '../journal/attribution.ts';
import type { Store } from '../journal/store.ts';
import type { View } from '../journal/view.ts';
import type { Draft } from '../journal/write.ts';
import { isBareId } from './entry-file.ts';

/** What stands in for a forgotten entry: none of its text, but all that keeps older entries and imports from reviving. */
export function tombstoneOf(store: Store, entry: Entry): Draft {
  const { id, project, repo, task, origin, resolves_keys } = entry;
  return {
    ...machineFields(store),
    ...Object.fromEntries(LINK_KINDS.map((kind) => [kind, entry[kind]])),
    type: 'forget',
    summary: '',
    source: store.caller.source,
    project,
    repo,
    task,
    resolves_keys,
    forgets: [id],
    forgotten_type: entry.type,
    origin_hash: origin && hashText(origin),
    extra: { forgotten_check: isBareId(id) ? checkOf(entry) : undefined },
  };
}

/** Whether a tombstone means this entry, and not one that another machine wrote under the same bare name. */
export function hasTombstone(view: View, entry: Entry): boolean {
  return view
    .find({ ids: view.linkedFrom(entry.id, 'forgets'), types: ['forget'] })
    .some((tombstone) => [undefined, checkOf(entry)].includes(extraText(tombstone, 'forgotten_check')));
}

/** Twenty bits: enough to tell two entries apart, and too few to give the text away. */
function checkOf({ summary, body }: Entry): string {
  return hashText(`${summary}\n${body}`).slice(0, 4);
}
