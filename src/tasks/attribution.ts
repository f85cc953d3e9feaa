import type { Fields } from '../entry/entry.ts';
import { attribute, type WriteOptions } from '../journal/attribution.ts';
import { recoverCurrentTask } from '../journal/current-task.ts';
import { withEditedFiles } from '../journal/edited-files.ts';
import { isSameProject, type ProjectRef } from '../journal/filter.ts';
import { readJournal } from '../journal/read.ts';
import type { Store } from '../journal/store.ts';
import { requireTask } from './find.ts';

/** `attribute`, with a named task checked, and the entry filed under that task's project. An empty name means no task. */
export async function attributeToTask(store: Store, options: WriteOptions): Promise<Fields> {
  const fields = await withEditedFiles(store, attribute(store, options));
  const { task: reference } = options;
  if (reference === undefined) return { ...fields, task: await recoverCurrentTask(store, fields) };
  if (reference === '') return { ...fields, task: undefined };
  const task = await readJournal(store, (view) => requireTask(view, reference, fields));
  return { ...filedUnder(task, fields), task: task.id };
}

/** Git's facts describe the writer's own project, and would mislead under another. */
export function filedUnder(owner: ProjectRef, fields: Fields): Fields {
  if (isSameProject(owner, fields)) return { ...fields, repo: fields.repo ?? owner.repo };
  return { ...fields, project: owner.project, repo: owner.repo, branch: undefined, commit: undefined };
}
