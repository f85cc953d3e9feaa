import { requestSync } from '../sync/request.ts';
import type { Handler } from './handlers.ts';

/** Pulls when a session starts, and sends what it left when it ends. */
export const handle: Handler = async (store, { moment }) => {
  if (moment !== 'prompt') await requestSync(store, { atOnce: moment === 'start' });
  return undefined;
};
