import { type Entry, extraText } from '../entry/entry.ts';
import { entryTimeMs, formatDate } from '../entry/id.ts';
import { type Filter, isEmptyFilter, type ProjectRef, projectOf } from '../journal/filter.ts';
import { filterCondition } from '../journal/index/conditions.ts';
import { corrected, type View } from '../journal/view.ts';
import { foldTasks, type TaskState, type TaskStatus } from './fold.ts';

const UNTITLED = '(untitled)';

/** A task as JSON shows it. */
export interface Task extends ProjectRef {
  id: string;
  title: string;
  status: TaskStatus;
  created: string;
  updated: string;
  goal?: string;
  /** Only while it is closed. */
  outcome?: string;
  /** How many entries it has. */
  entries: number;
}

/** `projects` and `task` say which tasks to look at. Any other filter keeps those that have a matching entry. */
export interface TaskFilter extends Filter {
  status?: TaskStatus;
  /** Keeps the tasks that have had no entry since then. */
  idleSinceMs?: number;
}

/** The most recently active first. Text is loaded only for the page that is asked for. */
export function listTasks(view: View, filter: TaskFilter = {}): Task[] {
  const {
    projects,
    task,
    tasks,
    status,
    idleSinceMs,
    limit = Number.POSITIVE_INFINITY,
    offset = 0,
    ...others
  } = filter;
  const matching = !isEmptyFilter(others) && tasksWithEntries(view, filter);
  const states = foldTasks(view, { projects, task, tasks }).filter(
    (state) =>
      (!status || state.status === status) &&
      (!matching || matching.has(state.id)) &&
      (idleSinceMs === undefined || entryTimeMs({ id: state.last }) <= idleSinceMs),
  );
  return describeTasks(view, states.slice(offset, offset + limit));
}

/**
 * The IDs of the tasks that were opened and seem not to have been closed, the most recently active first. It reads
 * no other entry of theirs, so a hook can afford it where `listTasks` would fold every task of a large journal.
 */
export function likelyOpenTasks(view: View, { projects, limit = -1 }: Pick<Filter, 'projects' | 'limit'>): string[] {
  const { sql, values } = filterCondition({ projects, types: ['open', 'close', 'reopen'] });
  const rows = view.db.all<{ task: string }>(
    `SELECT task FROM entries e WHERE +task IS NOT NULL AND ${sql} GROUP BY +task
     HAVING sum(type = 'close' AND status IS NULL) <= sum(type = 'reopen') OR max(iif(type = 'reopen', id, '')) = max(id)
     ORDER BY (SELECT max(id) FROM entries WHERE task = e.task) DESC LIMIT ?`,
    ...[...values, limit],
  );
  return rows.map(({ task }) => task);
}

export function describeTasks(view: View, states: TaskState[]): Task[] {
  const partsOf = ({ opening, renames, turns, first }: TaskState): (string | undefined)[] => [
    opening,
    renames.at(-1) ?? opening ?? first,
    turns.at(-1),
  ];
  const ids = states.flatMap(partsOf).filter((id) => id !== undefined);
  const entries = new Map(view.find({ ids, includeHidden: true }).map((entry) => [entry.id, corrected(view, entry)]));
  return states.map((state) => {
    const [opening, naming, turn] = partsOf(state).map((id) => entries.get(id ?? ''));
    return {
      id: state.id,
      title: (naming && titleOf(naming)) || UNTITLED,
      status: state.status,
      ...projectOf(state),
      created: formatDate(entryTimeMs({ id: state.first })),
      updated: formatDate(entryTimeMs({ id: state.last })),
      goal: opening?.body.trim() || undefined,
      outcome: turn?.type === 'close' ? (turn.corrected_by ? turn.summary : turn.outcome) : undefined,
      entries: state.entries,
    };
  });
}

/** The filter that gives a task's entries. */
export function taskFilter(task: ProjectRef & { id: string }): Filter {
  return { task: task.id, projects: [projectOf(task)] };
}

/** A task that was never opened goes by its first entry, for as long as that stands. */
function titleOf(entry: Entry): string | undefined {
  if (entry.type !== 'open' && entry.type !== 'rename') return entry.superseded_by ? undefined : entry.summary;
  return (!entry.corrected_by && extraText(entry, 'title')) || entry.summary;
}

function tasksWithEntries(view: View, filter: Filter): Set<string> {
  const { sql, values } = filterCondition(filter);
  const rows = view.db.all<{ task: string }>(
    `SELECT DISTINCT task FROM entries e WHERE task IS NOT NULL AND ${sql}`,
    ...values,
  );
  return new Set(rows.map(({ task }) => task));
}
