import { existsSync } from 'node:fs';
import { markOwnText } from '../entry/frame.ts';
import { checkDirectFile } from '../journal/direct-file.ts';
import { isWithin, realPath } from '../system/places.ts';
import type { Handler } from './handlers.ts';

/** After the agent has written a journal file with its own file tool. */
export const handle: Handler = async (store, { tool }) => {
  const notes: string[] = [];
  for (const file of (tool?.files ?? []).map(realPath)) {
    if (file.endsWith('.md') && isWithin(realPath(store.folder), file) && existsSync(file)) {
      notes.push(...(await checkDirectFile(store, file)));
    }
  }
  return notes.length > 0 ? markOwnText(notes.join('\n')) : undefined;
};
