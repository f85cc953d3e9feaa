// The sample is invented, and was written by the first release. Neither it nor its expected JSON may ever change.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createSandbox, FIXTURES, readFiles } from '../support/sandbox.ts';

const SAMPLE = join(FIXTURES, 'format-1');

test.each([
  ['entries', 'export'],
  ['bookkeeping', 'export --type mark,forget,rename'],
  ['todo', 'todo'],
  ['tasks', 'task list'],
  ['sessions', 'session list --all'],
  ['rules', 'rules list'],
])('a journal of format 1 gives its %s, and stays as it is', (name, command) => {
  const box = createSandbox();
  cpSync(join(SAMPLE, 'journal'), box.journal, { recursive: true });
  const { stdout, stderr } = box.run([...command.split(' '), '--json']);
  expect(stderr).toBe('');
  // A later release may add keys.
  expect(JSON.parse(stdout.replaceAll(`${box.journal}/`, ''))).toMatchObject(
    JSON.parse(readFileSync(join(SAMPLE, 'expected', `${name}.json`), 'utf8')),
  );
  expect(readFiles(box.journal)).toEqual(readFiles(join(SAMPLE, 'journal')));
});
