import { startText } from '../operations/start-text.ts';
import type { Handler } from './handlers.ts';

export const handle: Handler = async (store, { moment, cause }, earlier) => {
  if (moment !== 'start') return undefined;
  return startText(store, { cause, spentBytes: earlier.reduce((sum, text) => sum + Buffer.byteLength(text) + 2, 0) });
};
