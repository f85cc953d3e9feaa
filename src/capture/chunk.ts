import type { Entry } from '../entry/entry.ts';
import { withoutInjectedText } from '../entry/frame.ts';
import { attribute } from '../journal/attribution.ts';
import { redactFields } from '../journal/redaction/redact.ts';
import { isExcluded, type Store } from '../journal/store.ts';
import { MESSAGE_LIMIT } from './candidate.ts';
import { excerpt } from './prose.ts';
import { type Chunk, enqueue } from './queue.ts';
import { drainQueue } from './worker.ts';

export type ChunkOptions = Omit<Chunk, 'fields'> & { task?: string };

/** Classifies one text now, and gives the entries made of it. After a failure there are none, and it waits in the queue. */
export async function captureChunk(store: Store, { text, task, ...options }: ChunkOptions): Promise<Entry[]> {
  if (isExcluded(store) || store.env.vars.DAYBOOK_BACKGROUND) return [];
  const said = excerpt(store, withoutInjectedText(text), MESSAGE_LIMIT);
  if (said === '') return [];
  const { fields } = redactFields(store, attribute(store, { task, source: 'classifier' }));
  const { name } = enqueue(store, { ...options, text: said, fields });
  const { entries } = await drainQueue(store);
  return entries.filter(({ origin }) => origin?.includes(name));
}
