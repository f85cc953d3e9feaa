import { expect, test } from 'vitest';
import { createMachine, createRemote, until } from '../sync/machines.ts';
import { setUpClients } from './support/clients.ts';

test.each(['claude', 'codex'])('what %s records reaches the remote after the client has exited', async (name) => {
  const [box, remote] = [createMachine(), createRemote()];
  box.repository();
  const { [name]: client, survivors } = await setUpClients(box, [name]);
  box.ok(['install', name, '--yes']);
  await box.init(remote.url);

  await client.run('Hello', [client.mcp('record', { summary: 'Exports run in a worker.' })]);

  await until(() => expect(remote.git('log', '-p')).toContain('Exports run in a worker.'));
  await until(async () => expect(await survivors()).toEqual([]));
  expect(remote.files()).toEqual(Object.keys(box.files()));
});
