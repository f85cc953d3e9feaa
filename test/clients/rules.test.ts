import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createSandbox, writeFiles } from '../support/sandbox.ts';
import { setUpClients } from './support/clients.ts';

const RULE = 'Install packages with pnpm, not npm.';
const FILES = { '.claude/CLAUDE.md': '# Mine\r\nBe brief.', '.codex/AGENTS.md': 'Be brief.\n' };

/** The proposal of a model that cites the diary entries which it was shown. */
const proposalsFrom = ({ text }) => ({
  summary: 'The user wants pnpm.',
  rules: [
    {
      text: RULE,
      sources: [
        ...new Set(text.match(/\d{3}[a-z\d]{4}(?=: diary|\\*",\\*"date\\*":\\*"[^"]*",\\*"type\\*":\\*"diary)/g)),
      ],
    },
  ],
});

test('three sessions state a preference, and once it is accepted both clients start with it', async () => {
  const box = createSandbox();
  box.repository();
  const { claude, codex } = await setUpClients(box);
  box.ok(['install', 'claude', 'codex', '--yes']);
  writeFiles(box.home, FILES);
  for (const client of [claude, codex, claude]) {
    await client.run('Use pnpm here', [client.mcp('record', { type: 'diary', summary: 'The user asked for pnpm.' })]);
  }
  for (const client of [claude, codex]) {
    const steps = [
      client.mcp('reflect', { again: true }),
      (request) => client.mcp('reflect', { proposals: proposalsFrom(request) }),
    ];
    const { requests } = await client.run('Reflect', steps);
    expect(requests[1].text).toContain('Violations first');
  }
  const rules = box.json(['rules', 'list']);
  expect(rules).toMatchObject([{ text: RULE, status: 'suggested', support: 3 }]);

  box.ok(['rules', 'accept', rules[0].id, '--yes']);
  for (const client of [claude, codex]) expect((await client.run('Hello')).requests[0].text).toContain(RULE);
  box.ok(['rules', 'retire', rules[0].id, '--yes']);
  for (const [name, text] of Object.entries(FILES)) expect(readFileSync(join(box.home, name), 'utf8')).toBe(text);
});

test.each(['claude', 'codex', 'api'])('reflect --backend %s suggests a rule', async (backend) => {
  const box = createSandbox();
  const { model, daybook } = await setUpClients(box);
  for (const session of 'ab') box.write('The user asked for pnpm.', ['--type', 'diary', '--session-id', session]);
  model.script((request) => {
    const input = proposalsFrom(request);
    return backend === 'claude' ? { tool: { name: 'StructuredOutput', input } } : JSON.stringify(input);
  });
  expect(await daybook(['reflect', '--backend', backend])).toMatchObject({
    stderr: expect.stringContaining('rules review'),
    code: 0,
    stdout: expect.stringContaining(`${RULE} (emerging)`),
  });
});
