import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Environment } from './environment.ts';

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer' };

/** Shows a file in the desktop's own program for it, without waiting for that to end. With no desktop, it warns. */
export async function openFile(env: Environment, path: string): Promise<void> {
  const opener = OPENERS[process.platform] ?? 'xdg-open';
  const child = spawn(opener, [path], { env: env.vars, detached: true, stdio: 'ignore' });
  child.unref();
  await once(child, 'spawn').catch(() => env.warn(`Cannot run ${opener}. Open ${path} in a browser.`));
}
