import type { EntryJson } from '../entry/entry.ts';
import type { WriteOptions } from '../journal/attribution.ts';
import type { FilterOptions } from '../journal/filter.ts';
import type { PeriodOptions } from '../reports/read-period.ts';
import type { Session } from '../sessions/session.ts';
import type { SyncResult } from '../sync/last-sync.ts';
import type { Task } from '../tasks/task.ts';
import type { CheckpointOptions } from './checkpoint.ts';
import type { RecordOptions } from './record.ts';
import type { Resumed, ResumeOptions } from './resume.ts';
import type { SearchOptions } from './search.ts';
import type { SessionListOptions } from './sessions.ts';
import type { Pack, ReadOptions, TaskListOptions } from './tasks.ts';
import type { Todo } from './todo.ts';

export type {
  CheckpointOptions,
  FilterOptions,
  Pack,
  PeriodOptions,
  RecordOptions,
  Resumed,
  SearchOptions,
  Session,
  SyncResult,
  Task,
  Todo,
  WriteOptions,
};

/** Each method is the command of that name, and gives what that prints with `--json`. */
export interface Journal {
  readonly dir: string;
  /** Type `open` starts a task, whose ID is the entry's `task`, and `close` ends one. */
  write(options: RecordOptions): Promise<EntryJson>;
  checkpoint(options: CheckpointOptions): Promise<EntryJson>;
  list(options?: FilterOptions): Promise<EntryJson[]>;
  search(query: string, options?: SearchOptions): Promise<EntryJson[]>;
  read(id: string): Promise<EntryJson>;
  why(file: string, line?: number): Promise<EntryJson[]>;
  todo(options?: FilterOptions): Promise<Todo[]>;
  /** Closes open items. */
  done(items: string[], options?: WriteOptions): Promise<void>;
  tasks(options?: TaskListOptions): Promise<Task[]>;
  pack(task: string, options?: Omit<ReadOptions, 'isFramed'>): Promise<Pack>;
  sessions(options?: SessionListOptions): Promise<Session[]>;
  resume(options?: Pick<ResumeOptions, 'task' | 'session' | 'mode' | 'project'>): Promise<Resumed>;
  /** The text that a starting session gets. */
  context(): Promise<string>;
  /** The report, as Markdown. */
  report(options?: PeriodOptions): Promise<string>;
  sync(): Promise<SyncResult>;
  /** Removes the entries without asking, and gives their tombstones. */
  forget(ids: string[]): Promise<EntryJson[]>;
}
