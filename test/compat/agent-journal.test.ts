import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../support/sandbox.ts';
import { SECRETS, secretsIn } from '../support/secrets.ts';
import { asTool, lines } from './support.ts';

const ids = (text) => lines(text).map((line) => line.split('\t')[0]);

test('list is the default, and takes the filters', async () => {
  const { ok, run } = await asTool('aj', 'agent-journal');
  expect(lines(ok([])).at(-1)).toBe('2026-11-03T080000Z\t\tCompared three backup services and chose none yet.');
  expect(ids(ok(['--project=.', '--date', '2026-09', '--limit', '2', '--offset', '1']))).toEqual([
    '2026-09-07T134012Z',
    '2026-09-09T100000Z',
  ]);
  expect(ids(ok(['list', '--cwd', '~/notes', '--since', '2026-09-09', '--until', '2026-09-11', '--all']))).toEqual([
    '2026-09-11T074509Z',
  ]);
  expect(ok(['list', '--by', 'project'])).toBe('6\tacme\n3\tledger-api\n2\t(none)\n1\thandbook\ntotal\t12\n');
  expect(run(['--project', 'nothing'])).toEqual({ code: 0, stdout: '', stderr: '' });
  expect(run(['--date', '2026', '--since', 'today']).code).toBe(2);
});

test('a missing journal fails, and an empty one gets a hint', async () => {
  const { box, run } = await asTool('aj');
  expect(run([]).code).toBe(1);
  writeFiles(box.journal, { 'README.md': '' });
  expect(run([])).toMatchObject({ code: 0, stdout: '', stderr: expect.stringContaining('no entries') });
});

test('search is literal, and read prints the file', async () => {
  const { box, ok, run } = await asTool('aj', 'agent-journal');
  expect(ids(ok(['search', 'FOOTER']))).toEqual(['2026-09-07T081500Z', '2026-09-11T074510Z']);
  expect(ok(['read'])).toBe(readFileSync(join(box.journal, '2026-11-03T080000Z.md'), 'utf8'));
  expect(run(['read', '2026-09-11'])).toMatchObject({ code: 1, stderr: expect.stringContaining('2026-09-11T074509Z') });
  box.plant('2027-01-01T000000Z', { summary: 'By hand' }, SECRETS.github.text);
  expect(secretsIn(ok(['read', 'latest']))).toEqual([]);
  expect(run(['read', '1999']).code).toBe(1);
});

test('write takes a piped body or the editor, and prints the path', async () => {
  const { box, ok } = await asTool('aj');
  const path = ok(['write', '--summary=Shipped.', '--agent', 'pi/m', '--session-id', 's1'], {
    input: '\n\nBody\n',
  }).trim();
  expect(box.json(['read'])).toMatchObject({ path, project: 'acme', agent: 'pi/m', session_id: 's1', body: 'Body' });
  expect(readFileSync(ok(['write'], { env: { EDITOR: 'echo Typed. >' } }).trim(), 'utf8')).toContain(
    'summary: "Typed."',
  );
});

test('write refuses what Agent Journal refuses, and keeps the draft', async () => {
  const { box, run } = await asTool('aj');
  expect(
    [['--summary', 'a "b"'], ['--summary', 'a', '--agent', 'a:b'], []].map((flags) => run(['write', ...flags]).code),
  ).toEqual([2, 2, 2]);
  expect(run(['write', '--summary', 'a', '--project', '.', '--cwd', box.home]).code).toBe(1);
  const { code, stderr } = run(['write', '--summary', 'x'.repeat(201)], { input: 'Precious' });
  expect(code).toBe(1);
  expect(readFileSync(/kept in (.*)/.exec(stderr)[1], 'utf8')).toContain('Precious');
});

test('config shows, sets and unsets', async () => {
  const { box, ok, run } = await asTool('aj');
  box.configure('user=\n');
  expect(ok(['config', 'set', 'journal_dir', '~/notes']) + ok(['config', 'set', 'host', 'box'])).toBe('');
  expect(ok(['config'])).toBe(`journal_dir=${box.home}/notes\nsync=off\nhost=box\nuser=\n`);
  expect(existsSync(join(box.home, 'notes'))).toBe(true);
  ok(['config', 'unset', 'user']);
  expect(ok(['config'])).toContain('user=dev');
  expect(run(['config', 'set', 'colour', 'red']).code).toBe(2);
});

test('context names the folder and the fields', async () => {
  const { box, ok } = await asTool('aj');
  const text = ok(['context', '--agent', 'codex/m', '--session-id', 's1']);
  for (const part of [box.journal, 'project: acme', 'agent: codex/m\nsession_id: s1']) expect(text).toContain(part);
});

test('sync follows a write, and exits 3 when the remote is gone', async () => {
  const { box, ok, run } = await asTool('aj');
  const remote = join(box.root, 'remote.git');
  box.git(['init', '--bare', remote]);
  expect(run(['sync']).code).toBe(0);
  ok(['sync', 'init', remote]);
  expect(run(['write', '--summary', 'Synced.']).stderr).toContain('pushed 1 file');
  expect(run(['sync', 'init', `${remote}2`]).code).toBe(1);
  box.git(['remote', 'set-url', 'origin', `${remote}2`], box.journal);
  expect([run(['write', '--summary', 'Kept.']).code, run(['sync']).code]).toEqual([0, 3]);
});

test('install lists, and with a name sets that agent up', async () => {
  const { box, ok, run } = await asTool('aj');
  const env = { PATH: join(box.root, 'empty') };
  expect([run(['install', 'vim']).code, run(['install', 'claude'], { env }).code]).toEqual([2, 1]);
  writeFiles(box.home, { '.claude/settings.json': '{}' });
  const settings = () => readFileSync(join(box.home, '.claude/settings.json'), 'utf8');
  expect(ok(['install'], { env })).toContain('settings.json');
  ok(['install', '--all', '--dry-run'], { env });
  expect(settings()).toBe('{}');
  ok(['install', 'claude'], { env });
  expect(settings()).toContain('SessionStart');
});

test('help goes to stdout, and after a mistake to stderr', async () => {
  const { box, ok, run } = await asTool('agent-journal');
  for (const word of ['help', '--help']) expect(ok([word])).toContain('Usage: agent-journal');
  expect(run(['frobnicate'])).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('Usage:') });
  expect(box.run(['as', 'vim']).code).toBe(2);
});
