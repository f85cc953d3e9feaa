import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { askModel } from '../../src/models/ask-model.ts';
import { claudeSession } from '../capture/sessions.ts';
import { survivors } from '../clients/support/processes.ts';
import { createSandbox, writeFiles } from '../support/sandbox.ts';

/** The real clients are in test/clients. These scripts misbehave in ways that they cannot be made to. */
function withProgram(script, config = '') {
  const box = createSandbox();
  if (script) writeFiles(box.root, { 'bin/claude': `#!/bin/sh\n${script}\n` }, { mode: 0o755 });
  box.env.PATH = script ? `${box.root}/bin:/usr/bin:/bin` : `${box.root}/bin`;
  box.configure(config);
  const request = { backend: 'claude', instructions: 'Answer.', input: 'Hello', reply: z.object({ said: z.string() }) };
  return { box, ask: (options = {}) => askModel(box.store(), { ...request, ...options }) };
}

const REPLY = `echo '{"is_error":false,"structured_output":{"said":"'"$DAYBOOK_BACKGROUND,$CLAUDECODE"'"}}'`;

test('marks its client as background work, and leaves neither its children nor its folder', async () => {
  const { box, ask } = withProgram(`sleep 600 &\n${REPLY}`);
  box.env.CLAUDECODE = '1';
  expect(await ask()).toEqual({ said: '1,' });
  expect([await survivors(box), readdirSync(box.env.TMPDIR)]).toEqual([[], []]);
});

test('kills the whole process group at the deadline', async () => {
  const { box, ask } = withProgram("trap '' TERM\nsleep 600 &\nsleep 600", 'model_timeout_seconds=1');
  await expect(ask()).rejects.toThrow('did not answer within 1 second');
  expect(await survivors(box)).toEqual([]);
});

test('leaves no client behind when the worker itself is killed', async () => {
  const { box } = withProgram('touch "$HOME/started"\nsleep 600 &\nsleep 600', 'capture=claude');
  claudeSession(box).work().queue();
  const worker = box.start(['capture']);
  await expect.poll(() => existsSync(join(box.home, 'started')), { timeout: 60_000 }).toBe(true);
  worker.kill('SIGKILL');
  expect(await survivors(box)).toEqual([]);
});

test('holds the daily cap when calls race', async () => {
  const { ask } = withProgram(REPLY, 'model_daily_cap=3');
  const results = await Promise.allSettled(Array.from({ length: 6 }, () => ask()));
  expect(results.map(({ reason }) => reason?.code ?? 'ok').sort()).toEqual('limit limit limit ok ok ok'.split(' '));
});

test('refuses to be called from a model that Daybook started', async () => {
  const { box, ask } = withProgram(REPLY);
  box.env.DAYBOOK_BACKGROUND = '1';
  await expect(ask()).rejects.toThrow('may not start another');
});

test.each([
  ['claude', '', '`claude` is not on the PATH'],
  ['claude', "echo 'unknown option --safe-mode' >&2; exit 1", 'unknown option --safe-mode'],
  ['api', '', 'ANTHROPIC_API_KEY is not set'],
])('says why %s cannot run', async (backend, script, message) => {
  await expect(withProgram(script).ask({ backend })).rejects.toThrow(message);
});
