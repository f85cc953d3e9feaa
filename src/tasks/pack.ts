import { summaryLine } from '../entry/bullets.ts';
import { entryDay } from '../entry/display.ts';
import type { Entry, EntryType } from '../entry/entry.ts';
import { listOpenItems } from '../journal/open-items.ts';
import {
  entrySection,
  findStanding,
  itemSection,
  type Layout,
  layOut,
  type Rank,
  section,
} from '../journal/sections.ts';
import { standingEntries } from '../journal/standing-entries.ts';
import type { View } from '../journal/view.ts';
import type { BudgetSection, Fitted } from '../system/budget.ts';
import { DaybookError } from '../system/errors.ts';
import { clipBytes, countOf, oneLine } from '../system/text.ts';
import { formatAge, localDay } from '../system/time.ts';
import { codeLines } from './code.ts';
import { type Task, taskFilter } from './task.ts';

export const PACK_MODES = ['compact', 'full', 'pr'] as const;
export type PackMode = (typeof PACK_MODES)[number];

export const LAYOUTS: Record<PackMode, Layout> = {
  compact: { maxBytes: 2000, detailBytes: 160, hasIds: true },
  full: { maxBytes: 10_000, detailBytes: 800, hasIds: true },
  // GitHub takes 65,536 characters.
  pr: { maxBytes: 60_000, detailBytes: 2000, hasIds: false },
};

export interface PackOptions extends Partial<Pick<Layout, 'maxBytes' | 'isFramed'>> {
  mode?: Exclude<PackMode, 'pr'>;
  now?: Date;
  /** The task's checkout, where files that have gone are to be marked. */
  root?: string;
}

/** Shown in a section of their own, or in the head. */
const REPEATED = /^(open|close|redirect|decision|rejection|constraint|finding|hypothesis|evidence|checkpoint)$/;

/** What it takes to pick a task up again, within the mode's budget. */
export function packTask(view: View, task: Task, options: PackOptions = {}): Fitted {
  const { mode = 'compact', maxBytes = LAYOUTS[mode].maxBytes, isFramed, now = new Date(), root } = options;
  const layout = { ...LAYOUTS[mode], maxBytes, isFramed };
  const filter = taskFilter(task);
  const typed = (heading: string, types: EntryType[], rank: Rank, keeps = (_: Entry) => true): BudgetSection => {
    const { entries, unlisted } = findStanding(view, { ...filter, types }, layout);
    return entrySection(heading, { entries: entries.filter(keeps), unlisted }, rank, layout);
  };
  const id = clipBytes(oneLine(task.id), 80);
  const fuller = mode === 'compact' ? 'Mode "full" has more, and ' : '';
  return layOut(layout, {
    head: packHead(task, maxBytes, now),
    sections: [
      typed('Changes of approach', ['redirect'], [4, 30]),
      typed('Decisions', ['decision'], [0, 10]),
      typed('Rejected', ['rejection'], [3, 10]),
      typed('Constraints', ['constraint'], [2, 10]),
      typed('Findings', ['finding'], [15, 20]),
      typed('Untested hypotheses', ['hypothesis'], [16, 20], (entry) => isUntested(view, entry)),
      typed('Checkpoints', ['checkpoint'], [5, 30]),
      typed('Evidence', ['evidence'], [25, 40]),
      itemSection('Open items', listOpenItems(view, filter), [1, 5], layout),
      section('Files and commits', codeLines(view, filter, root, layout.detailBytes), [17, 10]),
      latestEvents(view, task, mode === 'compact' ? 3 : 10),
    ],
    describeOmitted: (count) =>
      `${countOf(count, 'item')} left out. ${fuller}\`daybook list --task ${id} --all\` has every entry.`,
  });
}

export function requireMode(text = 'compact'): PackMode {
  const mode = PACK_MODES.find((each) => each === text.toLowerCase());
  if (mode) return mode;
  throw new DaybookError('usage', `There is no mode "${text}".`, `Use one of ${PACK_MODES.join(', ')}.`);
}

/** Each part has a share of the budget, so that a long goal cannot crowd out the decisions. */
function packHead(task: Task, maxBytes: number, now: Date): string {
  const share = (text: string, parts: number): string => clipBytes(oneLine(text), Math.floor(maxBytes / parts));
  const updatedMs = Date.parse(task.updated);
  const name = share([task.id, task.project].filter(Boolean).join(' in '), 20);
  return [
    `# ${share(task.title, 9)} [${task.status}]`,
    `Task ${name}, last active ${localDay(updatedMs)} (${formatAge(updatedMs, now)} ago).`,
    task.goal && `Goal: ${share(task.goal, 7)}`,
    task.outcome && `Outcome: ${share(task.outcome, 9)}`,
  ]
    .filter(Boolean)
    .join('\n');
}

function isUntested(view: View, hypothesis: Entry): boolean {
  // To confirm a suggestion says that it was recorded rightly, not that it is true.
  const verdicts = hypothesis.status
    ? (['supports', 'violates'] as const)
    : (['supports', 'violates', 'confirms'] as const);
  return verdicts.every((kind) => view.linkedFrom(hypothesis.id, kind).length === 0);
}

function latestEvents(view: View, task: Task, count: number): BudgetSection {
  const newest = view.find({ ...taskFilter(task), limit: 4 * count }).filter(({ superseded_by }) => !superseded_by);
  const items = [...standingEntries(view, newest)].slice(0, count).map((entry, age) => ({
    text: `- ${entryDay(entry)} ${entry.type}: ${summaryLine(entry, LAYOUTS.compact)}`,
    priority: (REPEATED.test(entry.type) ? 200 : 14) + age * 10,
  }));
  return { heading: '## Latest events', items };
}
