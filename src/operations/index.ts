import { callerFromEnvironment } from '../agents/live-session.ts';
import { processEnvironment } from '../system/environment.ts';
import { bindJournal } from './library.ts';
import type { Journal } from './library-types.ts';
import { openStore } from './open-store.ts';

export type { EntryJson, EntryType, Evidence, EvidenceState } from '../entry/entry.ts';
export { DaybookError, type ErrorCode } from '../system/errors.ts';
export type * from './library-types.ts';

export interface JournalOptions {
  /** The journal folder. By default, the one that the command line uses. */
  dir?: string;
  /** The folder whose repository gives entries their project and branch. */
  cwd?: string;
  env?: Record<string, string | undefined>;
  /** Told of what the command line says on stderr: a redaction, a file that cannot be read, a setting that is ignored. */
  onWarning?(message: string): void;
}

/** The journal, with the command line's operations and JSON shapes. Failures are `DaybookError`s. */
export function openJournal({ dir, cwd, env: vars = process.env, onWarning }: JournalOptions = {}): Journal {
  const env = processEnvironment({ cwd, vars: { ...vars, DAYBOOK_DIR: dir ?? vars.DAYBOOK_DIR }, warn: onWarning });
  return bindJournal(openStore(env, { ...callerFromEnvironment(env), source: 'library' }));
}
