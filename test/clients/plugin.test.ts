import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createSandbox, ROOT } from '../support/sandbox.ts';
import { setUpClients } from './support/clients.ts';

const count = (text, part) => text.split(part).length - 1;
const INSTRUCTIONS = "You keep this user's work journal";
const SERVER_INSTRUCTIONS = 'Daybook is the work journal.';

async function withPlugin(name) {
  const box = createSandbox({ homeName: 'my home' });
  box.repository();
  const { [name]: client } = await setUpClients(box, [name]);
  for (const args of [
    ['marketplace', 'add', ROOT],
    [name === 'claude' ? 'install' : 'add', 'daybook@daybook'],
  ]) {
    expect(await client.command(['plugin', ...args])).toMatchObject({ code: 0 });
  }
  return { box, client };
}

test.each(['.', 'plugin'])('claude plugin validate --strict passes on %s', async (folder) => {
  const { claude } = await setUpClients(createSandbox(), ['claude']);
  const { code, stdout } = await claude.command(['plugin', 'validate', '--strict', join(ROOT, folder)]);
  expect(code, stdout).toBe(0);
});

test.each(['claude', 'codex'])('in %s the plugin works alone, and beside install nothing comes twice', async (name) => {
  const { box, client } = await withPlugin(name);
  const record = client.mcp('record', { summary: 'Written through the plugin.', type: 'finding' });
  const pluginTools = 'mcp__plugin_daybook_daybook';
  if (name === 'claude') record.tool.name = `${pluginTools}__record`;
  const alone = await client.run('Hello', [record], {
    args: name === 'claude' ? [`--allowedTools=${pluginTools}`] : [],
  });
  expect(count(alone.requests[0].text, INSTRUCTIONS)).toBe(1);
  expect(box.json(['list', '--type', 'finding'])).toMatchObject([{ project: 'acme', session_id: alone.sessionId }]);
  expect(box.ok(['doctor'])).toContain('Wired through the plugin daybook@daybook');

  box.ok(['install', name, '--yes']);
  const [{ text }] = (await client.run('Hello')).requests;
  expect(count(text, INSTRUCTIONS)).toBe(1);
  expect(count(text, SERVER_INSTRUCTIONS)).toBe(1);
  expect(text).not.toContain(pluginTools);

  const [, ...removal] = /`(.+ daybook@daybook)`/.exec(box.ok(['uninstall', name, '--yes']))[1].split(' ');
  expect(await client.command(removal)).toMatchObject({ code: 0 });
  expect((await client.run('Hello')).requests[0].text).not.toContain(INSTRUCTIONS);
});

test.each(['claude', 'codex'])('in %s the plugin says how to get the program when it is missing', async (name) => {
  const { box, client } = await withPlugin(name);
  rmSync(join(box.root, 'bin/daybook'));
  expect((await client.run('Hello')).requests[0].text).toContain('needs the daybook program');
});
