import { indexPath } from '../../journal/index/schema.ts';
import { readJournal } from '../../journal/read.ts';
import type { Store } from '../../journal/store.ts';
import { reindex } from '../../operations/reindex.ts';
import { DaybookError } from '../../system/errors.ts';
import { oneLine } from '../../system/text.ts';
import { foldTasks } from '../../tasks/fold.ts';
import { eventsOf, eventType, projectHere, textOf, timestampOf, titleOf } from './events.ts';

export function listEvents(store: Store, limit: number): Promise<string> {
  return readJournal(store, (view) => {
    const lines: string[] = [];
    for (const entry of eventsOf(view, { projects: [projectHere(store.env)] })) {
      if (lines.length === limit) return lines.join('\n');
      const type = eventType(entry).replace(/^./, (letter) => letter.toUpperCase());
      lines.push(`${timestampOf(entry)}  [${type}]  ${oneLine(titleOf(entry) ?? textOf(entry))}`);
    }
    return lines.join('\n') || '(no events yet)';
  });
}

export async function rebuildState(store: Store): Promise<string> {
  await reindex(store);
  const tasks = await readJournal(store, (view) => foldTasks(view, { projects: [projectHere(store.env)] }));
  const events = tasks.reduce((sum, { entries }) => sum + entries, 0);
  if (events === 0) throw new DaybookError('not-found', 'This project has no events.', 'Start a task with `create`.');
  return `rebuilt ${events} events into ${JSON.stringify(indexPath(store.env, store.folder))}`;
}
