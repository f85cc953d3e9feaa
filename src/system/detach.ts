import { spawn } from 'node:child_process';
import type { Environment } from './environment.ts';
import { reportFailure } from './failures.ts';
import { PROGRAM_PATH } from './places.ts';

/** Starts `daybook ARGS…` so that it outlives this process, and nobody waits for it. */
export function runDetached(env: Environment, args: string[], vars: Record<string, string> = {}): void {
  spawn(process.execPath, [PROGRAM_PATH, ...args], {
    cwd: env.home,
    env: { ...env.vars, HOME: env.home, ...vars },
    detached: true,
    stdio: 'ignore',
    windowsHide: true,
  })
    .on('error', (error) => reportFailure(env, args[0] ?? 'background', error))
    .unref();
}
