import { findBoxes } from '../entry/boxes.ts';
import type { Entry } from '../entry/entry.ts';
import { formatDate, shortId } from '../entry/id.ts';
import { DaybookError } from '../system/errors.ts';
import { clip, oneLine } from '../system/text.ts';
import { type Filter, projectOf } from './filter.ts';
import { filterCondition, NOT_DROPPED } from './index/conditions.ts';
import { groupBy, groupByProject } from './project-groups.ts';
import { requireEntry } from './references.ts';
import type { View } from './view.ts';

export const BARE_ITEM_PREFIX = 'To do: ';

export interface OpenItem {
  /** `<entry id>#<n>` */
  id: string;
  text: string;
  project?: string;
  repo?: string;
  date: string;
  task?: string;
  branch?: string;
  /** Its entry is a guess that nobody has confirmed yet. */
  suggested?: true;
  entry: string;
  key: string;
}

/** An open item with its repeats. Its ID and date are those of the oldest, since that is how long it has been open. */
export interface MergedItem extends OpenItem {
  /** The IDs of the later items that say the same. */
  repeats: string[];
}

/** What it takes to close an item. */
export type ItemRef = Pick<OpenItem, 'id' | 'text' | 'entry' | 'key'>;

interface Row {
  entry: string;
  number: number;
  key: string;
  text: string;
  stamp: string;
  time_ms: number;
  project: string | null;
  repo: string | null;
  task: string | null;
  branch: string | null;
  isLinked: number;
  isSuggested: number | null;
}

/** What is open, each thing once. The most recently mentioned comes first. Ignores `limit` and `offset`. */
export function listOpenItems(view: View, filter: Filter): MergedItem[] {
  return groupBy(findOpenItems(view, filter), wording)
    .flatMap(groupByProject)
    .map((same) => {
      const entry = same.at(-1)?.entry;
      const oldest = same.find((item) => item.entry === entry) as OpenItem;
      return { ...oldest, repeats: same.filter((item) => item !== oldest).map(({ id }) => id) };
    });
}

/** The unticked boxes that nothing resolves, in entries that still stand. Newest entry first; repeats are not merged. */
export function findOpenItems(view: View, filter: Filter): OpenItem[] {
  const { sql, values } = filterCondition(filter);
  // Most boxes are resolved, so they are sifted first, unless the filter names only a few entries.
  const isNarrow = filter.task !== undefined || filter.session !== undefined || filter.ids !== undefined;
  const tables = isNarrow ? 'entries e CROSS JOIN boxes b ON e.n = b.n' : 'boxes b CROSS JOIN entries e ON e.n = b.n';
  const rows = view.db.all<Row>(
    `SELECT e.id AS entry, b.number, b.key, b.text, f.stamp, e.time_ms, e.project, e.repo, e.task, e.branch,
       EXISTS (SELECT 1 FROM links WHERE target = e.id AND kind = 'supersedes') AS isLinked,
       e.status = 'suggested' AND NOT EXISTS (SELECT 1 FROM links WHERE target = e.id AND kind = 'confirms') AS isSuggested
     FROM ${tables} CROSS JOIN files f ON f.n = b.n
     WHERE NOT EXISTS (
       SELECT 1 FROM links INDEXED BY links_that_resolve
       WHERE target = b.entry AND kind = 'resolves' AND (item IS NULL OR item IN (b.key, '#' || b.number))
     ) AND ${sql} AND ${NOT_DROPPED}
     ORDER BY e.id DESC, b.number`,
    ...values,
  );
  // A box may have been ticked by hand, in a file too old for a large journal to check on every read.
  for (const { entry, stamp } of rows) view.saw(entry, stamp);
  return rows
    .filter(({ entry, isLinked }) => !isLinked || !view.get(entry)?.superseded_by)
    .map((row) => ({
      id: `${row.entry}#${row.number}`,
      text: JSON.parse(row.text),
      project: row.project ?? undefined,
      repo: row.repo ?? undefined,
      date: formatDate(row.time_ms),
      task: row.task ?? undefined,
      branch: row.branch ?? undefined,
      suggested: row.isSuggested ? true : undefined,
      entry: row.entry,
      key: row.key,
    }));
}

/** The box that a reference such as `417k3fq#2` names, open or not. The number may be left out when there is one box. */
export function requireItem(view: View, reference: string): ItemRef {
  const [, name = reference, number] = /^(.+)#(\d+)$/.exec(reference.trim()) ?? [];
  const entry = requireEntry(view, name);
  const boxes = entry.type === 'note' || entry.type === 'checkpoint' ? findBoxes(entry.body) : [];
  const box = number === undefined && boxes.length === 1 ? boxes[0] : boxes[Number(number) - 1];
  if (box) return { id: `${entry.id}#${box.number}`, text: box.text, entry: entry.id, key: box.key };
  const known = boxes
    .slice(0, 10)
    .map((each) => `\n  ${shortId(entry.id)}#${each.number} ${clip(oneLine(each.text), 100)}`);
  const remedy =
    known.length > 0 ? `That entry has:${known.join('')}` : 'That entry has none. `daybook todo` lists them.';
  throw new DaybookError('not-found', `There is no item "${reference}".`, remedy);
}

/** The open items of an item's project that say the same as it, itself among them while it is open. */
export function findRepeats(view: View, item: ItemRef): OpenItem[] {
  const project = projectOf(view.get(item.entry) ?? {});
  return findOpenItems(view, { projects: [project] }).filter((other) => wording(other) === wording(item));
}

/** Whether an entry is only the note that `todo add` wrote around an item, and so no record of work. */
export function isBareItem({ type, summary }: Entry): boolean {
  return type === 'note' && summary.startsWith(BARE_ITEM_PREFIX);
}

/** `417k3fq#2` */
export function shortItemId(id: string): string {
  return id.replace(/^.+(?=#\d+$)/, shortId);
}

/** Case, spacing and a final full stop make no difference. */
function wording({ text }: { text: string }): string {
  return text.normalize().toLowerCase().replace(/\s+/g, ' ').replace(/\.$/, '');
}
