import { idOfFileName } from '../entry/id.ts';
import type { Store } from '../journal/store.ts';
import type { View } from '../journal/view.ts';
import { type StateFile, stateFile } from '../system/state.ts';
import { syncStateName } from './last-sync.ts';

const KEPT = 50;

/** The IDs of the handoffs that pulls have brought, in the order of their arrival. */
export function arrivedHandoffs(store: Store): StateFile<string[]> {
  return stateFile(store.env, syncStateName(store, 'handoffs'));
}

export function noteArrivals(store: Store, view: View, files: string[]): void {
  const ids = files.flatMap((file) => idOfFileName(file) ?? []);
  const handoffs = view.find({ ids, types: ['handoff'], limit: KEPT }).reverse();
  if (handoffs.length === 0) return;
  const state = arrivedHandoffs(store);
  state.write([...new Set([...(state.read() ?? []), ...handoffs.map(({ id }) => id)])].slice(-KEPT));
}
