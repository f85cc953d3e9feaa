import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../support/sandbox.ts';
import { createMachine, createRemote, createTeam, expectTidy, ID, syncAll } from './machines.ts';

const GIT = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();

/**
 * Runs the command again and again from one starting point, killed one writing run of git later each time, and
 * leaving the locks that a git killed along with it would. `check` follows each kill. Returns the number of kills.
 */
async function killAtEachStep(box, folders, args, check) {
  const { PATH } = box.env;
  const count = join(box.root, 'count');
  box.program(
    'git',
    `case " $* " in *" rev-"*|*" merge-base "*|*" diff"*|*" ls-"*|*" hash-object "*|*" --list "*|*" for-each-ref "*|*" symbolic-ref "*|*" status "*|*" log "*)
       exec '${GIT}' "$@";; esac
     read n < '${count}'; echo $((n - 1)) > '${count}'
     [ "$n" = 0 ] || exec '${GIT}' "$@"
     [ -d .git/refs/heads ] && touch -t 202001010000 .git/index.lock .git/HEAD.lock .git/refs/heads/main.lock
     kill -9 $PPID`,
  );
  const env = { PATH: box.env.PATH };
  box.env.PATH = PATH;
  for (const folder of folders) cpSync(folder, `${folder}.start`, { recursive: true });
  for (let step = 0; ; step++) {
    writeFiles(box.root, { count: `${step}\n` });
    const [code] = await once(box.start(args, { env }), 'exit');
    if (code !== null) return step;
    await check();
    for (const folder of folders) {
      rmSync(folder, { recursive: true });
      cpSync(`${folder}.start`, folder, { recursive: true });
    }
  }
}

test('after a sync is killed at any of its steps, the next one ends as it would have', async () => {
  const { a, b, remote } = await createTeam();
  const [doomed, edited] = [await a.note('Deleted there.'), await a.note('Edited there.')];
  await syncAll(a, b);
  rmSync(a.path(doomed.id));
  a.plant(edited.id, { summary: 'Edited.' });
  await a.note('New there.');
  a.plant(ID, { summary: 'Says a.' });
  b.plant(ID, { summary: 'Says b.' });
  await b.note('New here.');
  await syncAll(a);

  const outcomes = [];
  const kills = await killAtEachStep(b, [b.journal, remote.url], ['sync'], async () => {
    await syncAll(b);
    expectTidy(b);
    outcomes.push([b.files(), remote.git('rev-parse', 'HEAD^{tree}')]);
  });
  expect(kills).toBeGreaterThan(10);
  expect(outcomes).toEqual(Array(kills).fill([b.files(), remote.git('rev-parse', 'HEAD^{tree}')]));
  expect(Object.keys(b.files())).toHaveLength(5);
});

test('after `sync init` is killed at any of its steps, running it again joins the journal', async () => {
  const [a, b, remote] = [createMachine(), createMachine(), createRemote('trunk')];
  a.plant(ID, { summary: 'There.' });
  a.git(['init', '--initial-branch=trunk'], a.journal);
  await a.init(remote.url);
  b.plant(`${ID}-2`, { summary: 'Here.' });
  const kills = await killAtEachStep(b, [b.journal, remote.url], ['sync', 'init', remote.url], async () => {
    expect(await b.init(remote.url)).toMatchObject({ status: 'ok', remote: 'origin/trunk' });
    expect(remote.files()).toEqual([`${ID}-2.md`, `${ID}.md`]);
  });
  expect(kills).toBeGreaterThan(10);
});

test('a sync that died with only some of the files in place loses and doubles nothing', async () => {
  const { a, b } = await createTeam();
  const { id } = await a.note('Arrived.');
  await a.note('Did not arrive.');
  a.plant(ID, { summary: 'Edited.' });
  await syncAll(a);
  for (const each of [id, ID]) cpSync(a.path(each), b.path(each));
  writeFiles(b.journal, { '.daybook-incoming/half.md': '---\nsumm', '.git/index.lock': '' });
  symlinkSync('999999999', b.lock);
  await syncAll(b);
  expect(b.files()).toEqual(a.files());
  expect(existsSync(join(b.journal, '.daybook-incoming'))).toBe(false);
});

test("a person's running git keeps its lock", async () => {
  const { a } = await createTeam(1);
  writeFiles(a.journal, { '.git/index.lock': 'In use.' });
  expect((await a.sync()).problem).toContain('index.lock');
  expect(readFileSync(join(a.journal, '.git/index.lock'), 'utf8')).toBe('In use.');
});
