import { callerFromEnvironment } from '../agents/live-session.ts';
import { type EntryJson, entryToJson } from '../entry/entry.ts';
import type { FilterOptions } from '../journal/filter.ts';
import { processEnvironment } from '../system/environment.ts';
import { listEntries } from './list.ts';
import { openStore } from './open-store.ts';
import { readEntries } from './read.ts';
import { type RecordOptions, record } from './record.ts';
import { hitToJson, type SearchOptions, search } from './search.ts';

export type { EntryJson, EntryType, Evidence, EvidenceState } from '../entry/entry.ts';
export { DaybookError, type ErrorCode } from '../system/errors.ts';
export type { FilterOptions, RecordOptions, SearchOptions };

export interface JournalOptions {
  /** The journal folder. By default, the one that the command line uses. */
  dir?: string;
  /** The folder whose repository gives entries their project and branch. */
  cwd?: string;
  env?: Record<string, string | undefined>;
  /** Told of files that cannot be read, and of settings that are ignored. */
  onWarning?(message: string): void;
}

export interface Journal {
  readonly dir: string;
  write(options: RecordOptions): Promise<EntryJson>;
  list(options?: FilterOptions): Promise<EntryJson[]>;
  search(query: string, options?: SearchOptions): Promise<EntryJson[]>;
  read(id: string): Promise<EntryJson>;
}

/** The journal, with the command line's operations and JSON shapes. Failures are `DaybookError`s. */
export function openJournal({ dir, cwd, env: vars = process.env, onWarning }: JournalOptions = {}): Journal {
  const env = processEnvironment({ cwd, vars: { ...vars, DAYBOOK_DIR: dir ?? vars.DAYBOOK_DIR }, warn: onWarning });
  const store = openStore(env, { ...callerFromEnvironment(env), source: 'library' });
  return {
    dir: store.folder,
    write: async (options) => entryToJson((await record(store, options)).entry),
    list: async (options) => (await listEntries(store, options)).map(entryToJson),
    search: async (query, options) => (await search(store, query, options)).map(hitToJson),
    read: async (id) => (await readEntries(store, [id])).map(entryToJson)[0] as EntryJson,
  };
}
