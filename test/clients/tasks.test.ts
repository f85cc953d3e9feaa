import { expect, test } from 'vitest';
import { createSandbox } from '../support/sandbox.ts';
import { setUpClients } from './support/clients.ts';

async function setUp() {
  const box = createSandbox();
  box.repository('acme', { 'test.sh': 'echo "expected $((1 + 2)) rows, got 0"; exit 1\n' });
  const clients = await setUpClients(box);
  box.ok(['install', 'claude', 'codex', '--yes']);
  return { box, ...clients };
}

test('a Claude Code session is killed in mid-task, and Codex resumes from its handoff', async () => {
  const { box, model, claude, codex } = await setUp();
  const steps = [
    claude.mcp('record', { type: 'open', summary: 'Fix the export timeout', body: 'Under 10 s.' }),
    claude.mcp('record', { type: 'rejection', summary: 'Not a longer timeout: the proxy cuts at 30 s.' }),
    claude.mcp('record', { summary: 'Started on the worker.', body: '- [ ] Cover empty exports' }),
    claude.write('src/worker.ts', 'export {};\n'),
    claude.shell('sh test.sh'),
    { hang: true },
  ];
  const killed = claude.start('Fix the export.', steps);
  await model.received(steps.length);
  // The client writes its transcript a moment after it asks the model.
  await expect.poll(() => box.json(['session', 'handoff']).failing, { timeout: 30_000 }).toBeDefined();
  await killed.kill('SIGKILL');
  expect(box.json(['list', '--type', 'handoff'])).toEqual([]);
  const [{ id: killedId }] = box.json(['session', 'list']);
  const [{ id: task }] = box.json(['task', 'list']);

  const { requests, sessionId } = await codex.run('Carry on.', [
    codex.mcp('resume', { session: killedId }),
    codex.mcp('record', { type: 'close', summary: 'Finished what was left.' }),
    'Done.',
  ]);
  expect(requests[0].text).toContain(killedId.slice(0, 8));
  expect(requests[0].text).not.toContain('expected 3 rows');
  const handoff = requests[1].text.slice(requests[1].text.indexOf('# Handoff'));
  for (const fact of [
    'the proxy cuts at 30 s',
    'Cover empty exports',
    'Uncommitted: src/worker.ts',
    '`sh test.sh` exited with 1',
    'expected 3 rows',
  ]) {
    expect(handoff).toContain(fact);
  }
  expect(box.json(['list', '--type', 'close'])).toMatchObject([{ task, session_id: sessionId }]);
  expect(box.json(['task', 'list'])).toMatchObject([{ status: 'closed', outcome: 'Finished what was left.' }]);
});

test.each(['claude', 'codex'])('%s leaves a handoff when it worked, and nothing when it only talked', async (name) => {
  const { box, survivors, [name]: client } = await setUp();
  await client.run('Hello.', ['Hello.']);
  const { sessionId } = await client.run('Add a worker.', [
    client.write('worker.ts', 'export {};\n'),
    client.shell('sh test.sh'),
    'It fails.',
  ]);
  await survivors();
  expect(box.json(['list'])).toMatchObject([
    {
      type: 'handoff',
      session_id: sessionId,
      files: ['worker.ts'],
      failing: { command: 'sh test.sh', exit_code: '1' },
    },
  ]);
});
