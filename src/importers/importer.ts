import type { Entry, LinkKind } from '../entry/entry.ts';
import type { Store } from '../journal/store.ts';
import type { Draft } from '../journal/write.ts';
import type { Source } from './source.ts';

/** One record of another tool, ready to become an entry. */
export interface SourceRecord {
  /** Names the record on every machine, whatever becomes of its text. */
  origin: string;
  /** The record as its tool knows it, as JSON. When this differs from last time, the record has changed. */
  content: unknown;
  /** The summary may be of any length. */
  draft: Draft & { time: Date };
  /** The origins of the records that it links to. */
  links?: Partial<Record<LinkKind, string[]>>;
  /** For what is not one of the tool's own records, and so is counted apart or not at all. */
  kind?: 'handoff' | 'bookkeeping';
  /** Whether an entry of the same content lacks something that has been learnt since. */
  outdates?(stored: Pick<Entry, 'project'>): boolean;
}

export interface ReadOptions {
  /** Folders that Task Journal was used in. */
  projectPaths?: string[];
  /** False for a caller that only counts, and need not search the disk for those folders. */
  searchesFolders?: boolean;
}

export interface Importer {
  title: string;
  /** Where the tool keeps its data, likeliest first. */
  usualPlaces(store: Store): string[];
  /** The data root, given it or a folder next to it. Undefined when the folder is not this tool's. */
  findRoot(folder: string): string | undefined;
  /** What a data root holds, to complete "It should hold …". */
  layout: string;
  read(source: Source, store: Store, options: ReadOptions): void | Promise<void>;
}
