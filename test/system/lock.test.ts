import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { lutimesSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isLocked, tryLock, waitForLock } from '../../src/system/lock.ts';
import { createSandbox, ROOT } from '../support/sandbox.ts';

const deadPid = () => String(spawnSync('true').pid);

test('a lock names its holder, and has one at a time', async () => {
  const path = join(createSandbox().root, 'new/lock');
  const lock = tryLock(path);
  expect([readlinkSync(path), lock.wasAbandoned, isLocked(path)]).toEqual([String(process.pid), false, true]);
  expect(await waitForLock(path, 60)).toBeUndefined();
  const waiting = waitForLock(path, 60_000);
  lock.release();
  expect(await waiting).toBeDefined();
});

test('the lock of a dead process is taken over, also after a take-over that died', () => {
  const folder = createSandbox().env.TMPDIR;
  for (const name of ['lock', 'lock.takeover']) symlinkSync(deadPid(), join(folder, name));
  expect(isLocked(join(folder, 'lock'))).toBe(false);
  expect(tryLock(join(folder, 'lock')).wasAbandoned).toBe(true);
  expect(readdirSync(folder)).toEqual(['lock']);
});

test('an old lock is taken over even though its process ID is in use, unless it is renewed', () => {
  const path = join(createSandbox().root, 'lock');
  const lock = tryLock(path);
  lutimesSync(path, 0, 0);
  lock.renew();
  expect(tryLock(path)).toBeUndefined();
  lutimesSync(path, 0, 0);
  expect(tryLock(path).wasAbandoned).toBe(true);
});

test('processes that keep dying with the lock never hold it together', async () => {
  const { root, env } = createSandbox();
  const script = `
    import { appendFileSync } from 'node:fs';
    import { waitForLock } from './src/system/lock.ts';
    await waitForLock(process.argv[1] + '/lock', 60000);
    appendFileSync(process.argv[1] + '/log', '(');
    setTimeout(() => appendFileSync(process.argv[1] + '/log', ')'), 80);`;
  const args = ['--import', 'tsx', '--input-type=module', '-e', script, root];
  await Promise.all(Array.from({ length: 5 }, () => once(spawn(process.execPath, args, { cwd: ROOT, env }), 'exit')));
  expect(readFileSync(join(root, 'log'), 'utf8')).toBe('()'.repeat(5));
});
