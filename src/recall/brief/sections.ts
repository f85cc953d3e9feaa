import { entryDay } from '../../entry/display.ts';
import { type Entry, type EntryType, SUMMARY_LIMIT } from '../../entry/entry.ts';
import { entryTimeMs, shortId } from '../../entry/id.ts';
import { listOpenItems, shortItemId } from '../../journal/open-items.ts';
import { findDeadEnds } from '../../journal/search/dead-ends.ts';
import { storedPassages } from '../../journal/search/dead-ends-table.ts';
import { section } from '../../journal/sections.ts';
import { standingEntries } from '../../journal/standing-entries.ts';
import type { View } from '../../journal/view.ts';
import { latestHandoff } from '../../sessions/find.ts';
import type { BudgetSection } from '../../system/budget.ts';
import { clip, oneLine } from '../../system/text.ts';
import { formatAge } from '../../system/time.ts';
import { likelyOpenTasks, listTasks } from '../../tasks/task.ts';
import type { Reader } from './reader.ts';

/** More of one kind than this would never fit. */
const CANDIDATES = 12;
const HAPPENINGS: EntryType[] = ['note', 'checkpoint', 'close', 'redirect', 'finding'];

type Placed = { task?: string; branch?: string };

/** The sections take turns in the budget, so that the newest of each kind survives the smallest one. */
export function briefSections(view: View, reader: Reader): BudgetSection[] {
  const { lastHereMs, now } = reader;
  const lines = (entries: Entry[]): string[] => entries.map((entry) => line(reader, entry));
  const decisions = nearest(view, reader, ['decision']);
  const happenings = nearest(view, reader, HAPPENINGS).filter(({ id }) => !decisions.some((each) => each.id === id));
  const isNews = (entry: Entry): boolean => lastHereMs !== undefined && entryTimeMs(entry) > lastHereMs;
  const news = happenings.filter(isNews);
  const [ownTask, otherTasks] = taskLines(view, reader);
  return [
    section("This session's task", ownTask, [-2, 0]),
    section('Handoff', handoffLines(view, reader), [-1, 0]),
    section(`Since your last session here, ${formatAge(lastHereMs ?? 0, now)} ago`, lines(news), [5, 8]),
    section('Open tasks', otherTasks, [1, 12]),
    section('Open items', itemLines(view, reader), [4, 12]),
    section('Standing decisions', lines(decisions), [0, 8]),
    section('Constraints', lines(nearest(view, reader, ['constraint'])), [2, 10]),
    section(
      'Dead ends',
      [...lines(nearest(view, reader, ['rejection'])), ...passageLines(view, reader, [...decisions, ...happenings])],
      [3, 9],
    ),
    section(news.length > 0 ? 'Earlier' : 'Latest work', lines(happenings.filter((entry) => !isNews(entry))), [
      news.length > 0 ? 40 : 5,
      10,
    ]),
  ];
}

/** The standing entries of these types: the session's task's, then this branch's, then the rest, each newest first. */
function nearest(view: View, { scope, task, branch }: Reader, types: EntryType[]): Entry[] {
  const circles = [task && { task }, branch && { branch }, {}];
  const found = circles.flatMap((circle) =>
    circle ? view.find({ ...scope, ...circle, types, limit: CANDIDATES }) : [],
  );
  return [...standingEntries(view, found)];
}

function line(reader: Reader, entry: Entry, text = entry.summary): string {
  const { lastHereMs } = reader;
  const faults = ['contradicted', 'outdated'].filter((state) => entry.evidence?.some((each) => each.state === state));
  const labels = [
    entry.type === 'close' && 'task closed',
    entry.corrected_by && 'corrected',
    ...faults.map((state) => `evidence ${state}`),
    lastHereMs !== undefined && entryTimeMs(entry) > lastHereMs && !HAPPENINGS.includes(entry.type) && 'new',
    elsewhere(reader, entry),
  ];
  return bullet(text, [shortId(entry.id), entryDay(entry), ...labels]);
}

function passageLines(view: View, reader: Reader, entries: Entry[]): string[] {
  // The index has the passages of an entry as it was written, and asking it is quicker than finding them.
  return entries.flatMap((entry) =>
    (entry.corrected_by ? findDeadEnds(entry) : storedPassages(view, entry))
      .filter((passage) => passage !== entry.summary)
      .slice(0, 1)
      .map((passage) => line(reader, entry, passage)),
  );
}

function handoffLines(view: View, { scope, branch, now }: Reader): string[] {
  const handoff = latestHandoff(view, { ...scope, branch });
  if (!handoff) return [];
  const by = handoff.agent?.split('/')[0];
  return [
    bullet(handoff.summary, [shortId(handoff.id), `${formatAge(entryTimeMs(handoff), now)} ago`, by && `by ${by}`]),
  ];
}

function taskLines(view: View, reader: Reader): [own: string[], others: string[]] {
  const { scope, now } = reader;
  const { projects, folders } = scope;
  const ids = [...likelyOpenTasks(view, { projects, limit: CANDIDATES }), ...(reader.task ? [reader.task] : [])];
  const tasks = listTasks(view, { projects, folders, tasks: ids, status: 'open' });
  const own = tasks.filter(({ id }) => id === reader.task);
  const others = tasks
    .filter(({ id }) => id !== reader.task)
    .map((task) => ({ ...task, branch: view.find({ ...scope, task: task.id, limit: 1 })[0]?.branch }));
  return [
    own.map(
      ({ id, title, goal }) =>
        `${bullet(title, [id, '`resume` gives all of it'])}${goal ? `\n  Goal: ${clip(oneLine(goal), SUMMARY_LIMIT)}` : ''}`,
    ),
    nearestFirst(reader, others).map((task) =>
      bullet(task.title, [task.id, `${formatAge(Date.parse(task.updated), now)} idle`, elsewhere(reader, task)]),
    ),
  ];
}

function itemLines(view: View, reader: Reader): string[] {
  return nearestFirst(reader, listOpenItems(view, reader.scope))
    .slice(0, CANDIDATES)
    .map((item) =>
      bullet(`[ ] ${item.text}`, [
        shortItemId(item.id),
        `${formatAge(Date.parse(item.date), reader.now)} old`,
        elsewhere(reader, item),
      ]),
    );
}

function nearestFirst<T extends Placed>(reader: Reader, things: T[]): T[] {
  const distance = (thing: Placed): number =>
    reader.task && thing.task === reader.task ? 0 : elsewhere(reader, thing) ? 2 : 1;
  return things.sort((a, b) => distance(a) - distance(b));
}

function elsewhere(reader: Reader, { branch }: Placed): string | false {
  return branch !== undefined && branch !== reader.branch && `branch ${branch}`;
}

function bullet(text: string, asides: (string | false | undefined)[]): string {
  const aside = asides.flatMap((each) => (each ? clip(oneLine(each), 60) : [])).join(', ');
  return `- ${clip(oneLine(text), SUMMARY_LIMIT + 4)} (${aside})`;
}
