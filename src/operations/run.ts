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
  return startRun(inFolder(store, options.cwd), words, await attributeToTask(store, options));
}
