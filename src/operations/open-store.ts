import { type Caller, createStore, type Store } from '../journal/store.ts';
import type { Environment } from '../system/environment.ts';

/** The store that every front works on: with sync on, each write is followed by one. */
export function openStore(env: Environment, caller: Caller): Store {
  const store = createStore(env, caller);
  if (store.config.sync === 'git') {
    store.afterWrite = async () => (await import('../sync/request.ts')).requestSync(store);
  }
  return store;
}
