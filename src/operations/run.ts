import { startRun } from '../checkpoints/record-run.ts';
import { inFolder, type WriteOptions } from '../journal/attribution.ts';
import type { Store } from '../journal/store.ts';
import { attributeToTask } from '../tasks/attribution.ts';

/** Call it before a command starts. It gives the function that records the run as evidence. */
export async function prepareRun(
  store: Store,
  words: string[],
  options: WriteOptions,
): Promise<ReturnType<typeof startRun>> {
  const fields = await attributeToTask(store, options);
  // A run is not about the files that its session happened to edit.
  return startRun(inFolder(store, options.cwd), words, { ...fields, files: options.files && fields.files });
}
