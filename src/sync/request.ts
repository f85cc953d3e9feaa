// PLACEHOLDER
import type { Store } from '../journal/store.ts';

export function requestSync(_store: Store): void {}
