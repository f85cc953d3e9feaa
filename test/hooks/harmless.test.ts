import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text as readAll } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { createSandbox, writeFiles } from '../support/sandbox.ts';
import { SECRET_TEXT, SECRETS, secretsIn } from '../support/secrets.ts';

const START = { hook_event_name: 'SessionStart', source: 'startup' };

test.each(['claude', 'codex', 'gemini', 'opencode'])(
  '%s gets the instructions, in the one shape that it takes',
  (agent) => {
    const { code, stdout } = createSandbox().hook(agent, START);
    expect([code, JSON.parse(stdout)]).toEqual([
      0,
      {
        hookSpecificOutput: {
          hookEventName: 'SessionStart',
          additionalContext: expect.stringContaining('`rejection`'),
        },
      },
    ]);
  },
);

test.each([
  ['garbage', '\0\xff{{{'],
  ['nothing', ''],
  ['a list', '[1]'],
  ['an unknown event', '{"hook_event_name":"constructor"}'],
  [
    'fields of the wrong kind',
    '{"hook_event_name":"PostToolUse","cwd":7,"session_id":{},"tool_name":"Edit","tool_input":[]}',
  ],
  ['a huge payload', JSON.stringify({ hook_event_name: 'UserPromptSubmit', prompt: 'word '.repeat(8e6) })],
])('a hook that is given %s exits 0 and says nothing', (_, input) => {
  expect(createSandbox().run(['hook', 'codex'], { input })).toEqual({ code: 0, stdout: '', stderr: '' });
});

test.each([
  ['a whole payload', JSON.stringify(START), 'additionalContext'],
  ['half of one', '{"hook_event', ''],
])('a hook ends though its input stays open after %s', async (_, input, expected) => {
  const hook = createSandbox().start(['hook', 'claude']);
  hook.stdin.write(input);
  const [output, exit] = await Promise.all([readAll(hook.stdout), once(hook, 'exit')]);
  expect(exit).toEqual([0, null]);
  expect(/additionalContext|^$/.exec(output)?.[0]).toBe(expected);
});

test('a git that hangs holds up no hook', () => {
  const box = createSandbox();
  box.repository();
  box.write('Rejected Redis for the cart: stale prices.', ['--type', 'rejection', '--session-id', 'session-1']);
  writeFiles(box.root, { 'bin/git': '#!/bin/sh\nexec sleep 600\n' }, { mode: 0o755 });
  const hanging = { env: { PATH: `${join(box.root, 'bin')}:${box.env.PATH}` } };
  expect(box.hook('claude', START, hanging)).toMatchObject({ code: 0, text: expect.stringContaining('Redis') });
  expect(box.hook('claude', { hook_event_name: 'SessionEnd' }, hanging)).toMatchObject({ code: 0, stderr: '' });
  expect(box.json(['list', '--type', 'handoff'])).toHaveLength(1);
});

test('a journal that cannot be used harms no session, and the failure is told once at the next start', () => {
  const box = createSandbox();
  writeFiles(box.home, { 'agent-journal': 'a file is in the way' });
  expect(box.hook('claude', START)).toMatchObject({
    code: 0,
    stderr: '',
    text: expect.stringContaining('`rejection`'),
  });
  const elsewhere = { env: { DAYBOOK_DIR: join(box.home, 'other') } };
  expect(box.hook('claude', START, elsewhere).text).toContain('Cannot read the journal');
  expect(box.hook('claude', START, elsewhere).text).not.toContain('Cannot read the journal');
});

test('a file that the agent writes itself is redacted, and its flaws are told', () => {
  const box = createSandbox();
  const afterWriting = (name, content) => {
    writeFiles(box.journal, { [name]: content });
    const file_path = join(box.journal, name);
    const { text } = box.hook('claude', {
      hook_event_name: 'PostToolUse',
      tool_name: 'Write',
      tool_input: { file_path },
    });
    return { text, content: readFileSync(file_path, 'utf8') };
  };
  const fine = '---\nsummary: "Fine."\n---\n\nText.\n';
  expect(afterWriting('2026-01-01T000000Z.md', fine)).toEqual({ text: '', content: fine });

  box.configure('exclude=~\n');
  const leaky = afterWriting(
    '2026-01-02T000000Z.md',
    `---\nsummary: ${SECRETS.github.text} leaked\ntags: [${SECRETS.github.text}]\nformat: 1\n---\n\n${SECRET_TEXT}\n`,
  );
  expect([leaky.text, secretsIn(leaky.content)]).toEqual([expect.stringContaining('Redacted'), []]);
  expect(box.json(['read', '2026-01-02']).summary).toBe('[REDACTED] leaked');
  const quoted = afterWriting('2026-01-05T000000Z.md', `---\nsummary: "Set ${SECRETS.assignment.text}"\n---\n`);
  expect(quoted.content).toBe('---\nsummary: "Set DB_PASSWORD=[REDACTED]"\n---\n');

  expect(afterWriting('2026-01-03T000000Z.md', 'No fields.').text).toContain('does not start with a "---" line');
  expect(afterWriting('2026-01-04T000000Z.md', '---\nproject: acme\n---\n').text).toContain('no "summary" line');
  expect(afterWriting('notes.md', fine).text).toContain('will not be read as an entry');
});
