import { expect, test } from 'vitest';
import { createSandbox } from '../support/sandbox.ts';
import { setUpClients } from './support/clients.ts';

const reminders = ({ requests }) => requests[0].text.split('the journal has nothing on it').length - 1;

test.each(['claude', 'codex'])('%s is reminded once of verified work that went unrecorded', async (name) => {
  const box = createSandbox();
  box.repository('acme', { 'sum.js': 'one\n', 'test.js': '' });
  const { [name]: client } = await setUpClients(box, [name]);
  box.ok(['install', name, '--yes']);
  const work = (from, to) => [client.edit('sum.js', from, to), client.shell('node test.js')];

  const { sessionId: resume } = await client.run('Fix it', [...work('one', 'two'), 'Fixed.']);
  const record = client.mcp('record', { summary: 'Sums are right.' });
  expect(reminders(await client.run('Once more', [...work('two', 'three'), record, 'Fixed.'], { resume }))).toBe(1);
  // The earlier reminder stays in the conversation, and no second one joins it.
  expect(reminders(await client.run('Thanks', ['Welcome.'], { resume }))).toBe(1);
  expect(box.json(['list', '--type', 'note'])).toMatchObject([{ files: ['sum.js'] }]);
});
