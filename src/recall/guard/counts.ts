import type { Environment } from '../../system/environment.ts';
import { stateFile } from '../../system/state.ts';

export interface GuardCounts {
  /** How often the guard spoke. */
  times: number;
  /** The bytes that it put into sessions, frames included. */
  bytes: number;
}

/** What the guard has done on this machine, in all projects. */
export function guardCounts(env: Environment): GuardCounts {
  const { times, bytes } = stateFile<GuardCounts>(env, 'guard').read() ?? {};
  return { times: Number(times) || 0, bytes: Number(bytes) || 0 };
}

export function countWarning(env: Environment, text: string): void {
  const { times, bytes } = guardCounts(env);
  stateFile<GuardCounts>(env, 'guard').write({ times: times + 1, bytes: bytes + Buffer.byteLength(text) });
}
