import { readCheckpoint } from '../checkpoints/body.ts';
import { findBoxes } from '../entry/boxes.ts';
import { type Entry, type EntryType, type Evidence, isSuggestion } from '../entry/entry.ts';
import { type Filter, isSameProject } from '../journal/filter.ts';
import { isBareItem, type OpenItem } from '../journal/open-items.ts';
import { groupBy, groupByProject, indexBy } from '../journal/project-groups.ts';
import { findDeadEnds } from '../journal/search/dead-ends.ts';
import { corrected, follow, type View } from '../journal/view.ts';
import type { Task } from '../tasks/task.ts';

export type Kind = 'outcome' | 'decision' | 'dead-end';
export type Label = 'task closed' | 'partial' | 'suggested' | 'corrected' | 'superseded' | 'contradicted';

/** One thing that happened, with the text that now holds for it. */
export interface Happening {
  kind: Kind;
  entry: Entry;
  summary: string;
  body: string;
  evidence: Evidence[];
  labels: Label[];
  /** The boxes of its body that are still open. */
  remaining: string[];
  task?: Task;
  successor?: Entry;
}

const KINDS: Partial<Record<EntryType, Kind>> = {
  checkpoint: 'outcome',
  note: 'outcome',
  close: 'outcome',
  decision: 'decision',
  rejection: 'dead-end',
};
const TOLD = [...Object.keys(KINDS), 'supersede'] as EntryType[];

/** The outcomes, decisions and dead ends among the matching entries, each once, newest first. */
export function findHappenings(view: View, filter: Filter, tasks: Task[], items: OpenItem[]): Happening[] {
  const entries = view.find({ ...filter, types: TOLD.filter((type) => filter.types?.includes(type) ?? true) });
  const ids = new Set(entries.map(({ id }) => id));
  const tasksById = indexBy(tasks, ({ id }) => id);
  const itemsByEntry = indexBy(items, ({ entry }) => entry);
  const happenings = entries.flatMap((entry) => {
    const kind = kindOf(view, entry);
    const task = tasksById.get(entry.task ?? '')?.find((each) => isSameProject(each, entry));
    if (!kind || entry.dropped_by || isBareItem(entry) || isToldByAnother(view, entry, kind, ids)) return [];
    if (entry.type === 'close' && (entry.superseded_by || task?.status === 'open')) return [];
    const remaining = (itemsByEntry.get(entry.id) ?? []).map(({ text }) => text);
    return withDeadEnds({ kind, task, ...describe(view, entry, task, remaining) });
  });
  return withoutRepeats(happenings);
}

/** A `supersede` takes the place of what it replaces, except that to lift a rejection is a decision. */
function kindOf(view: View, entry: Entry, seen = new Set<string>()): Kind | undefined {
  if (entry.type !== 'supersede') return KINDS[entry.type];
  const earlier = seen.has(entry.id) ? undefined : view.get(entry.supersedes?.[0] ?? '');
  const kind = earlier && earlier.type !== 'close' ? kindOf(view, earlier, seen.add(entry.id)) : undefined;
  return kind === 'dead-end' ? 'decision' : kind;
}

function isToldByAnother(view: View, entry: Entry, kind: Kind, ids: Set<string>): boolean {
  const wording = follow(view, entry, 'corrects');
  // With its correction forgotten, all that is left of it is known to be wrong.
  if (!wording) return true;
  const originals = (entry.corrects ?? []).flatMap((id) => view.get(id) ?? []);
  if (entry.type !== 'checkpoint' && originals.some(({ id, corrected_by }) => corrected_by && ids.has(id))) return true;
  // A checkpoint that corrects another brings evidence of its own, so it is the one to tell.
  if (wording !== entry && wording.type === 'checkpoint' && ids.has(wording.id)) return true;
  // That a decision was reversed is news, but an earlier account of an outcome is not.
  const last = follow(view, entry, 'supersedes');
  return kind === 'outcome' && last !== entry && last !== undefined && ids.has(last.id) && kindOf(view, last) === kind;
}

function describe(view: View, entry: Entry, task: Task | undefined, remaining: string[]): Omit<Happening, 'kind'> {
  const { summary, body } = corrected(view, entry);
  const evidence = entry.type === 'checkpoint' ? readCheckpoint(entry).evidence : (entry.evidence ?? []);
  const last = entry.superseded_by ? follow(view, entry, 'supersedes') : undefined;
  const labels: (Label | false)[] = [
    entry.type === 'close' && 'task closed',
    isPartial(entry, remaining) && 'partial',
    isSuggestion(entry) && 'suggested',
    entry.corrected_by !== undefined && 'corrected',
    entry.superseded_by !== undefined && 'superseded',
    evidence.some(({ state }) => state === 'contradicted') && 'contradicted',
  ];
  return {
    entry,
    summary: entry.type === 'close' && task ? closingLine(task, summary) : summary || '(no summary)',
    body,
    evidence,
    labels: labels.filter((label) => label !== false),
    remaining,
    successor: last && corrected(view, last),
  };
}

/** A checkpoint is partial until what remained has been closed, or for good if its writer said so and named nothing. */
function isPartial({ type, status, outcome, body }: Entry, remaining: string[]): boolean {
  if (type !== 'checkpoint') return false;
  return remaining.length > 0 || ([status, outcome].includes('partial') && findBoxes(body).length === 0);
}

/** An outcome such as "done" means nothing without its task's title, and a close without an outcome says only its ID. */
function closingLine({ id, title }: Task, summary: string): string {
  if (summary.includes(title)) return summary;
  return summary === `Closed task ${id}.` ? title : `${title.replace(/\.$/, '')}: ${summary}`;
}

/** A journal without types keeps its dead ends as passages of notes and decisions. */
function withDeadEnds(happening: Happening): Happening[] {
  const { entry, summary, body, labels } = happening;
  if (labels.includes('superseded')) return [happening];
  const passages = findDeadEnds({ type: entry.type, summary, body });
  const isOne = entry.type === 'note' && passages.includes(summary);
  const others = passages
    .filter((passage) => !summary.includes(passage))
    .map((passage): Happening => ({ ...happening, kind: 'dead-end', summary: passage, body: '', evidence: [] }));
  return [isOne ? { ...happening, kind: 'dead-end' } : happening, ...others];
}

/**
 * A decision or dead end that was recorded twice is told by its newest entry that is no mere guess. Outcomes with one
 * title may well be separate pieces of work, so only a close that repeats an outcome of its own task is merged into it.
 */
function withoutRepeats(happenings: Happening[]): Happening[] {
  const keyOf = ({ kind, entry, summary, task }: Happening): string =>
    kind === 'outcome'
      ? `${task?.id ?? entry.id} ${(entry.type === 'close' && task?.outcome) || summary}`
      : `${kind} ${entry.superseded_by} ${summary}`;
  const groups = groupBy(happenings, (each) => keyOf(each).toLowerCase().replace(/\.$/, '')).flatMap((same) =>
    groupByProject(same.map((happening) => ({ ...happening.entry, happening }))),
  );
  const repeats = new Set<Happening>();
  for (const same of groups.map((group) => group.map(({ happening }) => happening))) {
    const kept = same.find(({ entry }) => entry.type !== 'close' && !isSuggestion(entry)) ?? same[0];
    for (const other of same.filter((each) => each !== kept)) {
      if (other.kind === 'outcome' && other.entry.type !== 'close') continue;
      repeats.add(other);
      if (other.entry.type === 'close' && !kept?.labels.includes('task closed')) kept?.labels.unshift('task closed');
    }
  }
  return happenings.filter((happening) => !repeats.has(happening));
}
