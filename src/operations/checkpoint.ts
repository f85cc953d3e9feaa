import { type CheckpointContent, type WrittenCheckpoint, writeCheckpoint } from '../checkpoints/write.ts';
import { inFolder, type WriteOptions } from '../journal/attribution.ts';
import { type LinkOptions, resolveLinks } from '../journal/links.ts';
import type { Store } from '../journal/store.ts';
import { attributeToTask } from '../tasks/attribution.ts';

export interface CheckpointOptions extends CheckpointContent, WriteOptions, Omit<LinkOptions, 'corrects'> {}

/** Records finished work with its evidence, each line of which is judged. */
export async function checkpoint(store: Store, options: CheckpointOptions): Promise<WrittenCheckpoint> {
  const fields = { ...(await attributeToTask(store, options)), ...(await resolveLinks(store, options)) };
  return writeCheckpoint(inFolder(store, options.cwd), options, fields);
}
