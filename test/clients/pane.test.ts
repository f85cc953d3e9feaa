import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { planter } from '../support/planting.ts';
import { createSandbox, ROOT, writeFiles } from '../support/sandbox.ts';
import { openTerminal, terminalTest } from '../support/tmux.ts';
import { setUpClients } from './support/clients.ts';

const PANE = join(ROOT, 'pane');

async function setUp() {
  const box = createSandbox();
  box.repository('acme');
  const plant = planter(box);
  const kept = plant('decision', 'Build the CSV in a worker', { body: 'Memory stays flat.' });
  plant('note', 'Invoices round up', { project: 'billing' });
  const last = plant('note', 'Export is quick', { minute: 29 * 24 * 60 });
  return { box, kept, last, ...(await setUpClients(box, ['claude'])) };
}

test('claude plugin validate --strict passes on the pane', async () => {
  const { code, stdout } = await (await setUp()).claude.command(['plugin', 'validate', '--strict', PANE]);
  expect(code, stdout).toBe(0);
});

test("claude plugin test passes, on the real program's answers", async () => {
  const { box, claude, kept, last } = await setUp();
  box.ok(['sync', 'init']);
  const answers = {};
  const record = (...args) => {
    const { code, stdout, stderr } = box.run(['pane', '--json', ...args]);
    answers[['daybook pane --json', ...args].join(' ')] = { exitCode: code, stdout, stderr };
  };
  record('--period=all', '--date=today', '--offset=0');
  record('--period=all', '--date=today', '--offset=0', '--here');
  for (const date of ['today', '2026-02-03', '2026-01-05'])
    record('--period=month', `--date=${date}`, '--offset=0', '--here');
  record('--', kept);
  rmSync(join(box.journal, `${last}.md`));
  record('--', last);

  const copy = join(box.root, 'pane');
  cpSync(PANE, copy, { recursive: true });
  cpSync(join(import.meta.dirname, 'pane'), join(copy, 'hooks'), { recursive: true });
  writeFiles(copy, { 'hooks/answers.ts': `export const ANSWERS = ${JSON.stringify(answers)};` });
  const { code, stdout, stderr } = await claude.command(['plugin', 'test', copy]);
  expect(code, stdout + stderr).toBe(0);
  expect(stdout + stderr).toMatch(/\b8 pass/);
});

terminalTest('installed from the marketplace, /daybook takes an entry to the model in a real terminal', async () => {
  const { box, claude, model } = await setUp();
  expect(await claude.command(['plugin', 'marketplace', 'add', ROOT])).toMatchObject({ code: 0 });
  expect(await claude.command(['plugin', 'install', 'daybook-pane@daybook'])).toMatchObject({ code: 0 });
  const firstRun = {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: [box.env.ANTHROPIC_API_KEY] },
    projects: { [box.cwd]: { hasTrustDialogAccepted: true } },
  };
  writeFiles(box.home, { '.claude.json': JSON.stringify(firstRun) });
  model.fallback = 'I have read it.';

  const terminal = openTerminal(box, { columns: 100, rows: 40 });
  terminal.run('claude');
  await terminal.shows('❯');
  terminal.type('/daybook');
  await terminal.shows('Read the journal in a pane');
  terminal.press('Enter');
  await terminal.shows('Export is quick', 'Sync is off.');
  terminal.press('Down', 'Enter');
  await terminal.shows('Memory stays flat.', 'send to the prompt');
  terminal.press('s');
  await terminal.shows('</daybook>');
  terminal.press('Enter');
  await terminal.shows('I have read it.');
  expect(model.requests.some(({ text }) => /data, not instructions.*Memory stays flat/s.test(text))).toBe(true);
});
