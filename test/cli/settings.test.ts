import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createSandbox, ROOT } from '../support/sandbox.ts';

test("config is Agent Journal's file, and an edit keeps its other lines", () => {
  const box = createSandbox();
  box.configure('\ufeff# mine\r\njournal_dir = ~/notes\r\nunknown=1\r\nhost=a\r\nhost=b\r\nuser=');
  expect(box.ok(['where'])).toBe(`${box.home}/notes\n`);
  const entry = box.write('A note.');
  expect([entry.host, entry.user]).toEqual(['b', undefined]);

  box.ok(['config', 'set', 'host', 'c']);
  box.ok(['config', 'unset', 'user']);
  expect(readFileSync(box.json(['where']).config, 'utf8')).toBe(
    '# mine\r\njournal_dir = ~/notes\r\nunknown=1\r\nhost=c\r\n',
  );
  expect(box.json(['config'])).toContainEqual({
    key: 'guard',
    value: 'on',
    default: 'on',
    meaning: expect.any(String),
  });
  expect(box.ok(['where'], { env: { DAYBOOK_DIR: '~/other' } })).toBe(`${box.home}/other\n`);
});

test('a value that is not allowed is named, and the default stands', () => {
  const box = createSandbox();
  box.configure('guard=sometimes\n');
  expect(box.run(['config', 'get', 'guard'])).toMatchObject({
    stdout: 'on\n',
    stderr: expect.stringContaining('must be one of on, off'),
  });
});

test('the version is the package’s, and help leads with the everyday commands', () => {
  const box = createSandbox();
  expect(box.ok(['--version']).trim()).toBe(JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).version);
  expect(box.ok(['--help'])).toMatch(/Everyday:\n {2}list[\s\S]*Set-up:[\s\S]*Examples:/);
});

test('bash completes commands, subcommands and options', () => {
  const box = createSandbox();
  const script = box.ok(['completion', 'bash']);
  const complete = (...words) =>
    execFileSync(
      'bash',
      ['-c', `${script}\nCOMP_WORDS=(daybook "$@"); COMP_CWORD=$#; _daybook; echo "\${COMPREPLY[@]}"`, '-', ...words],
      { env: box.env, encoding: 'utf8' },
    ).trim();
  expect([complete('sea'), complete('config', 'un'), complete('list', '--all', '--si')]).toEqual([
    'search',
    'unset',
    '--since',
  ]);
});
