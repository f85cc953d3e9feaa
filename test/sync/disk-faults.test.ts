import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { PROGRAM } from '../support/sandbox.ts';
import { createMachine, createTeam, ID, syncAll } from './machines.ts';

// Root is not bound by modes, so both faults come from a small file system in a mount namespace of the test's own.
const UNSHARE = ['--mount', ...(process.getuid?.() === 0 ? [] : ['--map-root-user'])];
const canMount = spawnSync('unshare', [...UNSHARE, 'mount', '-t', 'tmpfs', 'none', '/mnt']).status === 0;

function onSmallDisk(box, script) {
  const disk = join(box.root, 'disk');
  mkdirSync(disk);
  const prelude = `mount -t tmpfs -o size=1m none '${disk}'; mkdir "$DAYBOOK_DIR"; cd "$DAYBOOK_DIR"
    daybook() { '${process.execPath}' '${PROGRAM}' "$@" 2>&1; echo "exit $?"; }
    fill() { cat /dev/zero > ../filler 2>/dev/null; }
    freeze() { mount -o remount,ro '${disk}'; }`;
  const env = { ...box.env, DAYBOOK_DIR: join(disk, 'journal') };
  return spawnSync('unshare', [...UNSHARE, 'sh', '-c', `${prelude}\n${script}`], { env, encoding: 'utf8' }).stdout;
}

describe.skipIf(!canMount)('on a file system of its own', () => {
  test.each([
    ['fill', 'the disk is full'],
    ['freeze', 'the file system is read-only'],
  ])('%s: write, forget and sync name the cause, and leave the folder as it was', (fault, cause) => {
    const box = createMachine();
    const output = onSmallDisk(
      box,
      `daybook sync init >/dev/null; printf -- '---\\nsummary: Kept.\\n---\\n' > ${ID}.md; ${fault}
       daybook write --summary Lost; daybook forget ${ID} --yes; daybook sync; LC_ALL=C ls -A`,
    );
    const [write, forget, sync, files] = output.split('exit 1\n');
    for (const message of [write, forget, sync]) expect(message).toContain(cause);
    expect(files).toBe(`.git\n${ID}.md\n`);
  });

  test('a pull that fills the disk leaves no part of an entry, and is finished later', async () => {
    const { a, remote } = await createTeam(1);
    const large = a.plant(`${ID}-2`, { summary: 'Large.' }, 'word '.repeat(100_000));
    await syncAll(a);
    const output = onSmallDisk(
      createMachine(),
      `head -c 700000 /dev/zero > ../filler; daybook sync init '${remote.url}'; ls -A; rm ../filler; daybook sync; LC_ALL=C ls`,
    );
    expect(output).toMatch(/the disk is full.*\nexit 1\n\.git\n/);
    expect(output).toContain(`exit 0\n${large}.md\n${ID}.md\n`);
  });
});
