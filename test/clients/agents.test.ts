import { describe, expect, test } from 'vitest';
import { createSandbox } from '../support/sandbox.ts';
import { setUpClients } from './support/clients.ts';

const INSTRUCTIONS = "You keep this user's work journal";

describe.each(['claude', 'codex', 'gemini', 'opencode'])('%s', (name) => {
  test('gets the instructions and the brief, records through MCP, and leaves no process behind', async () => {
    const box = createSandbox({ homeName: "Zoë O'Neil" });
    box.repository();
    const { [name]: client, survivors } = await setUpClients(box, [name]);
    box.ok(['install', name, '--yes']);
    box.write('Keep invoices in Postgres: the auditors query them.', ['--type', 'decision']);

    const { requests, sessionId } = await client.run('Hello', [
      client.mcp('record', { summary: 'Exports run in a worker.', type: 'finding' }),
    ]);

    expect(requests[0].text.split(INSTRUCTIONS)).toHaveLength(2);
    expect(requests[0].text).toContain('Keep invoices in Postgres');
    expect(box.json(['list', '--type', 'finding'])).toMatchObject([
      { project: 'acme', agent: expect.stringMatching(`^${name}`), session_id: sessionId, source: 'mcp' },
    ]);
    expect(await survivors()).toEqual([]);
  });
});
