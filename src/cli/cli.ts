import { callerFromEnvironment } from '../agents/live-session.ts';
import type { Store } from '../journal/store.ts';
import { openStore } from '../operations/open-store.ts';
import { type Environment, processEnvironment } from '../system/environment.ts';
import { note, showProgress } from './terminal.ts';

/** What every command is given. */
export interface Cli {
  env: Environment;
  /** Opened on first use, so that help works whatever state the config is in. */
  store(): Store;
}

export function createCli(): Cli {
  const env = processEnvironment({ warn: (message) => note(`daybook: ${message}`), progress: showProgress });
  let store: Store | undefined;
  return { env, store: () => (store ??= openStore(env, { ...callerFromEnvironment(env), source: 'cli' })) };
}
