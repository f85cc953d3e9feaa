import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkpoint, SAMPLES } from '../importers/support.ts';
import { writeFiles } from '../support/sandbox.ts';
import { asTool, lines } from './support.ts';

const ADD = ['add', '--title', 'Shipped', '--done', 'It works', '--evidence', 'Seen'];

test("add honours Worklog's variables", async () => {
  const { box, ok } = await asTool('worklog');
  writeFiles(box.root, { redactor: '#!/bin/sh\nsed s/works/hidden/\n' }, { mode: 0o755 });
  const env = { CLAUDE_SESSION_ID: 's1', WORKLOG_MACHINE: 'Box 2', WORKLOG_REDACTOR: join(box.root, 'redactor') };
  const printed = ok([...ADD, '--remaining', 'Tell\n  support'], { env });
  const entry = box.json(['read']);
  expect(printed).toBe(`Recorded accomplishments: ${entry.path}\n`);
  expect(entry).toMatchObject({
    agent: 'claude',
    session_id: 's1',
    host: 'Box 2',
    status: 'partial',
    body: expect.stringMatching(/It hidden.*Tell support/s),
  });
  ok([...ADD, '--status', 'partial'], { env: { CODEX_THREAD_ID: 't1', WORKLOG_REDACTOR: 'absent' } });
  ok(['add', '--title', 't'.repeat(1000), '--done', 'x', '--allow-no-evidence', '--cwd', box.home]);
  expect(JSON.parse(ok(['--json', '--today']))).toMatchObject([
    {
      agent: 'agent',
      project: 'home',
      title: 't'.repeat(1000),
      status: 'completed',
      session_id: expect.stringMatching(/^manual-[\da-f]{32}$/),
    },
    { agent: 'codex', session_id: 't1', status: 'partial' },
    { project: 'acme' },
  ]);
});

test('add refuses invalid values with 2', async () => {
  const { run } = await asTool('worklog');
  const mistakes = [
    ADD.slice(0, 5),
    [...ADD, '--done', ' '],
    [...ADD, '--title', 't'.repeat(1001)],
    [...ADD, '--cwd', 'nowhere'],
  ];
  expect(mistakes.map((args) => run(args).code)).toEqual([2, 2, 2, 2]);
});

test('list gives the newest first, and where creates nothing', async () => {
  const { box, ok, run } = await asTool('worklog', 'worklog');
  const [row] = JSON.parse(ok(['list', '--json', '--agent', 'codex', '--limit', '1']));
  expect(Object.keys(row)).toEqual(['agent', 'path', 'project', 'session_id', 'status', 'timestamp', 'title']);
  expect(ok(['--project', 'handbook', '--since', '2026-09-14'])).toMatch(
    /^2026-09-14T02:00:00Z {2}nightly-bot {2}handbook {18}Link check of the handbook\n {2}\/.*\.md\n$/,
  );
  expect(ok(['--project', 'none'])).toBe('No checkpoints were found.\n');
  expect(run(['--since', 'never']).code).toBe(2);
  const elsewhere = join(box.root, 'elsewhere');
  expect([ok(['where'], { env: { DAYBOOK_DIR: elsewhere } }), existsSync(elsewhere)]).toEqual([
    `${elsewhere}\n`,
    false,
  ]);
  expect(ok(['--version'])).toBe('worklog 0.1.0\n');
});

test('a report covers all of its last day, in local time with days', async () => {
  const { ok } = await asTool('worklog', 'worklog');
  const period = ['report', '--since', '2026-09-07', '--until', '2026-09-08'];
  const text = ok(period, { env: { TZ: 'Europe/Berlin' } });
  expect(text).toBe(`# Worklog — 2026-09-07 to 2026-09-08

3 checkpoints in 3 projects, by 2 contributors.

## ledger-api

- 2026-09-08 11:10 — Half-even rounding for Zürich and São Paulo (codex)

## fix-login

- 2026-09-07 15:45 — Login loop: cookie domain was "too narrow" (claude)

## acme

- 2026-09-07 10:20 — Invoice footer renders on every page (claude)

## Still open

- [ ] Backfill August totals (ledger-api)
- [ ] Expire the old cookies (fix-login)
- [ ] Tell support about the forced logout (fix-login)
`);
  expect(readFileSync(ok([...period, '--write', '--quiet'], { env: { TZ: 'Europe/Berlin' } }).trim(), 'utf8')).toBe(
    text,
  );
});

test('a digest is printed or written', async () => {
  const { ok, run } = await asTool('worklog', 'worklog');
  expect(ok(['digest', '--date', '2026-09-07'])).toMatch(/^<!doctype html>.*Invoice footer/is);
  const paths = lines(ok(['digest', '--period', 'all', '--date', '2026-09-07', '--write', '--quiet']));
  expect(paths.filter(existsSync).map((path) => path.split('/').at(-1))).toEqual([
    'daily-2026-09-07.html',
    'weekly-2026-W37.html',
  ]);
  expect(run(['digest', '--period', 'all']).code).toBe(2);
});

test('import counts files and checkpoints', async () => {
  const { box, ok, run } = await asTool('worklog');
  const counts = (text) => text.match(/\d+$/gm).map(Number);
  expect(ok(['import', SAMPLES.worklog, '--dry-run'])).toBe(
    'Dry run: nothing was written.\nFiles imported: 6\nCheckpoints imported: 10\nSkipped (existing): 0\nSkipped (unparsable): 0\nErrors: 0\n',
  );
  const dest = ['--dest', join(box.root, 'other')];
  ok(['import', join(SAMPLES.worklog, 'sessions'), ...dest]);
  expect([counts(ok(['import', SAMPLES.worklog, ...dest, '--on-conflict', 'merge'])), existsSync(box.journal)]).toEqual(
    [[0, 0, 6, 0, 0], false],
  );
  writeFiles(box.root, {
    'l/sessions/a/junk.md': 'junk',
    'l/sessions/a/s.md': checkpoint('Whole') + checkpoint('Torn').slice(0, 60),
  });
  const { code, stdout } = run(['import', join(box.root, 'l')]);
  expect([code, counts(stdout), lines(stdout).at(-1).slice(0, 4)]).toEqual([1, [1, 1, 0, 1, 1], '  - ']);
  expect(run(['import', box.home]).code).toBe(2);
});

test("doctor gives Worklog's checks, and fails only on a failure", async () => {
  const { box, ok, run } = await asTool('worklog');
  const checks = JSON.parse(ok(['doctor', '--json'], { env: { WORKLOG_REDACTOR: '/nowhere' } }));
  expect(checks.map(({ name }) => name).join()).toBe(
    'python version,ledger root,permissions,ledger contents,unparsable files,claude code hook,hook context,codex adapter,redactor,git',
  );
  expect(checks[8]).toMatchObject({ status: 'warn', hint: expect.stringContaining('WORKLOG_REDACTOR') });
  writeFiles(box.root, { file: '' });
  expect(run(['doctor'], { env: { DAYBOOK_DIR: join(box.root, 'file') } })).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^FAIL {2}ledger root/m),
  });
});

test('the hook is long at first and after compaction, and never fails', async () => {
  const { box, ok } = await asTool('worklog');
  const turn = (transcript, input = JSON.stringify({ session_id: 's1', transcript_path: join(box.root, 't') })) => {
    writeFiles(box.root, { t: transcript });
    return JSON.parse(ok(['hook'], { input })).hookSpecificOutput;
  };
  const replies = [turn('ab'), turn('abc'), turn('a'), turn('a', 'garbage')];
  expect(replies.map(({ additionalContext }) => additionalContext.includes('--evidence'))).toEqual([
    true,
    false,
    true,
    true,
  ]);
  expect(replies[1]).toEqual({
    hookEventName: 'UserPromptSubmit',
    additionalContext: expect.stringContaining("worklog add --agent claude --session-id 's1'"),
  });
});

test.runIf(process.platform === 'linux').each(['report', 'digests'])(
  'the daily %s is installed and removed',
  async (job) => {
    const { box, ok, run } = await asTool('worklog');
    // PATH holds this stand-in alone, so the machine's own crontab cannot be reached.
    const crontab = '#!/bin/sh\nif [ "$1" = - ]; then exec /bin/cat > "$HOME/table"; fi\nexec /bin/cat "$HOME/table"\n';
    box.env.PATH = join(box.root, 'bin');
    writeFiles(box.env.PATH, { crontab }, { mode: 0o755 });
    writeFiles(box.home, { table: '0 3 * * * backup\n' });
    const table = () => readFileSync(join(box.home, 'table'), 'utf8');
    const line = ok([`install-${job}`, '--at', '18:05', '--dry-run']);
    ok([`install-${job}`, '--at', '18:05']);
    expect([line.slice(0, 5), table()]).toEqual(['5 18 ', `0 3 * * * backup\n${line}`]);
    ok([`uninstall-${job}`]);
    expect([table(), run([`uninstall-${job}`]).code, run([`install-${job}`, '--at', '25:00']).code]).toEqual([
      '0 3 * * * backup\n',
      0,
      2,
    ]);
  },
);
