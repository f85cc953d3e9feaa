import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createSandbox } from '../support/sandbox.ts';

test('an entry is recorded, found and read, with its project and commit filled in', async () => {
  const box = createSandbox();
  box.repository();
  const { call } = await box.mcp();
  const { data } = await call('record', {
    summary: 'Build the CSV in a worker.',
    body: 'It timed out.',
    type: 'decision',
  });
  expect(data.entry).toMatchObject({
    project: 'acme',
    branch: 'main',
    commit: box.git(['rev-parse', 'HEAD']),
    source: 'mcp',
  });
  expect(data.entry).not.toHaveProperty('session_id');
  expect((await call('search', { query: 'why workers?' })).data.entries).toMatchObject([{ id: data.entry.id }]);
  expect((await call('read', { ids: [data.entry.id.slice(-7)] })).data.entries).toEqual([box.json(['read', 'latest'])]);
});

test('search keeps to this project unless it is told otherwise', async () => {
  const box = createSandbox();
  box.repository();
  box.write('Cache elsewhere.', ['--project', 'other']);
  const { call } = await box.mcp();
  expect((await call('search', { query: 'cache' })).data.entries).toEqual([]);
  expect((await call('search', { query: 'cache', project: '*' })).data.entries).toHaveLength(1);
  expect((await call('search', { project: 'other' })).data.entries).toHaveLength(1);
});

test("Claude Code's calls carry the session that made them, also after /clear and beside another", async () => {
  const box = createSandbox();
  box.repository();
  const { call } = await box.mcp({ name: 'claude-code', env: { CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: 'first' } });
  const record = async (id) =>
    (await call('record', { summary: 'A note.' }, { 'claudecode/toolUseId': id })).data.entry;
  expect(await record('unannounced')).toMatchObject({ agent: 'claude', session_id: 'first' });

  box.hook('claude', { hook_event_name: 'SessionEnd', session_id: 'first', reason: 'clear' });
  for (const session of ['second', 'third']) {
    const tool = { tool_name: 'mcp__daybook__record', tool_use_id: `call-${session}`, model: 'claude-opus-5-6' };
    box.hook('claude', { hook_event_name: 'PreToolUse', session_id: session, ...tool });
  }
  expect(await record('call-second')).toMatchObject({ agent: 'claude/opus-5-6', session_id: 'second' });
  expect(await record('call-third')).toMatchObject({ session_id: 'third' });
  expect(await record('unannounced')).not.toHaveProperty('session_id');
});

test("Codex's calls carry the session, model and workspace that they name", async () => {
  const box = createSandbox();
  const workspace = box.repository();
  const { call } = await box.mcp({ cwd: box.home });
  const meta = { sessionId: 'thread', 'x-codex-turn-metadata': { model: 'gpt-5.5', workspaces: { [workspace]: {} } } };
  const { data } = await call('record', { summary: 'A note.' }, meta);
  expect(data.entry).toMatchObject({ agent: 'codex/gpt-5.5', session_id: 'thread', project: 'acme' });
});

test('a failure is a tool error that names the remedy', async () => {
  const { call } = await createSandbox().mcp();
  expect(await call('record', { summary: 'x'.repeat(201) })).toMatchObject({
    isError: true,
    text: 'The summary has 201 characters, and the limit is 200. Shorten it, and put the rest in the body.',
  });
  expect((await call('record', { summary: 'Done.', type: 'checkpoint' })).text).toContain('checkpoint tool');
});

test('the server exits when its input closes', async () => {
  const server = createSandbox().start(['mcp']);
  server.stdin.end();
  expect(await once(server, 'exit')).toEqual([0, null]);
});

test.runIf(process.platform === 'linux')('the server opens no port, and listens on no socket', async () => {
  const { client, call } = await createSandbox().mcp();
  await call('record', { summary: 'Exports run in a worker.' });
  expect((await call('search', { query: 'worker' })).data.entries).toHaveLength(1);
  const folder = `/proc/${client.transport.pid}/fd`;
  const opened = readdirSync(folder).flatMap((fd) => (Number(fd) > 2 ? readlinkSync(join(folder, fd)) : []));
  expect(opened).toContainEqual(expect.stringMatching(/\.sqlite$/));
  const rows = (table) =>
    existsSync(`/proc/net/${table}`) ? readFileSync(`/proc/net/${table}`, 'utf8').split('\n') : [];
  const column = (lines, n) => lines.map((line) => `socket:[${line.trim().split(/\s+/)[n]}]`);
  const listening = rows('unix').filter((line) => line.split(' ')[3] === '00010000');
  const reachable = [...column(['tcp', 'tcp6', 'udp', 'udp6'].flatMap(rows), 9), ...column(listening, 6)];
  expect(opened.filter((name) => reachable.includes(name))).toEqual([]);
});
