import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createSandbox, writeFiles } from '../support/sandbox.ts';

function editorThat(box, script) {
  writeFiles(box.home, { editor: `#!/bin/sh\n${script}\n` }, { mode: 0o755 });
  return { env: { EDITOR: `${join(box.home, 'editor')} --wait` } };
}

test('write prints the path, and takes a piped body', () => {
  const box = createSandbox();
  const path = box.ok(['write', '--summary', 'Piped.'], { input: '\ufeff\r\nOne\r\nTwo\r\n' }).trim();
  expect(path).toMatch(/\/agent-journal\/\d{4}-\d\d-\d\dT\d{6}Z-\d{3}[a-z\d]{4}\.md$/);
  expect(box.json(['read', path.slice(-10, -3)])).toMatchObject({
    path,
    body: 'One\nTwo',
    type: 'note',
    source: 'cli',
    format: '1',
  });
});

test('links are stored whole, and shown on both entries', () => {
  const box = createSandbox();
  const old = box.write('Use Redis.');
  const next = box.write('Use Postgres.', ['--supersedes', old.id.slice(-7)]);
  expect(next.supersedes).toEqual([old.id]);
  expect(box.json(['read', old.id]).superseded_by).toBe(next.id);
  expect(box.ok(['list'])).toContain(`Use Redis. [superseded by ${next.id.slice(-7)}]`);
  expect(box.run(['write', '--summary', 'X.', '--corrects', `${old.id.slice(-7, -1)}u`]).stderr).toContain(old.id);
});

test.each([
  ['in the field', 'printf -- "---\\nsummary: Typed: by hand.\\n---\\n\\nThe body.\\n" > "$2"'],
  ['as the first line', 'printf "Typed: by hand.\\n\\nThe body.\\n" >> "$2"'],
])('the editor gives the summary %s', (_, script) => {
  const box = createSandbox();
  expect(box.json(['write'], editorThat(box, script))).toMatchObject({ summary: 'Typed: by hand.', body: 'The body.' });
});

test.each([
  ['the editor fails', 'echo Precious >> "$2"; exit 1', []],
  ['the summary is too long', `echo Precious ${'x'.repeat(200)} >> "$2"`, []],
  ['a link names nothing', 'echo Precious >> "$2"', ['--supersedes', 'nothing']],
])('typed text is kept when %s', (_, script, flags) => {
  const box = createSandbox();
  const { code, stderr } = box.run(['write', ...flags], editorThat(box, script));
  expect(code).toBe(1);
  expect(readFileSync(/kept in (.+)/.exec(stderr)[1], 'utf8')).toContain('Precious');
});

test.each([
  [['write'], 2, 'Give --summary'],
  [['write', '--summary', ' '], 1, 'The summary is empty'],
  [['write', '--summary', 'a\nb'], 1, 'more than one line'],
  [['write', '--summary', '😀'.repeat(201)], 1, '201 characters'],
  [['write', '--summary', 'x', '--type', 'idea'], 2, 'The types are note,'],
  [['write', '--summary', 'x', '--type', 'forget'], 2, 'daybook forget'],
  [['write', '--summary', 'x', '--cwd', 'nowhere'], 2, 'not a folder'],
  [['write', '--summary', 'x', '--project', '.'], 1, 'Give the name of a project'],
  [['list', '--since', '2026-02-30'], 2, 'Use 2026,'],
  [['list', '--date', 'today', '--until', 'today'], 2, 'one or the other'],
  [['list', '--limit', '-1'], 2, 'whole number'],
  [['list', '--by', 'colour'], 2, 'Use one of project,'],
  [['search', 'x'.repeat(10_001)], 1, '10,000'],
  [['read', 'nothing'], 1, 'daybook search'],
  [['write', 'Rejected Redis'], 2, 'in quotes, after --summary'],
  [['write', '--summary', 'Rejected', 'Redis'], 2, 'in quotes, after --summary'],
  [['serch'], 2, 'Did you mean search?'],
  [['config', 'set', 'colour', 'on'], 2, 'The keys are'],
  [['config', 'set', 'guard', 'maybe'], 2, 'one of on, off'],
])('bad input %# is refused with its cause and remedy', (args, code, message) => {
  const box = createSandbox();
  expect(box.run(args)).toEqual({ code, stdout: '', stderr: expect.stringContaining(message) });
  expect(existsSync(box.journal)).toBe(false);
});

test('an entry past 1 MiB is refused', () => {
  const result = createSandbox().run(['write', '--summary', 'Big.'], { input: 'x'.repeat(1024 * 1024 - 10) });
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining('limit of 1 MiB') });
});
