// Run by `claude plugin test`, in a copy of the plugin. A mod's test cannot start a program, so ../pane.test.ts first
// writes what the real one answers into answers.ts.
import { expect, test } from 'claude-code/testing';
import { ANSWERS } from './answers';

const PROPS = {
  title: 'Daybook',
  isFocused: true,
  bodyColumns: 60,
  placement: 'dock',
  scroll: { offset: 0, bodyRows: 20 },
  view: {},
};

const replay = (_, { argv }) => {
  const answer = ANSWERS[argv.join(' ')];
  if (!answer) throw new Error(`No answer for ${argv.join(' ')}`);
  return { value: { ...answer, isStdoutTruncated: false, isStderrTruncated: false } };
};

async function openPane($, on, { surface = 'terminal', run = replay } = {}) {
  on('session.start', (_, { cwd }) => ({ cwd }));
  on('command.register', (_, { name }) => ({ value: { command: name } }));
  on('ui.open', () => ({ value: { isPlaced: true } }));
  on('process.run', run);
  await $.session.start({ cwd: '/', surface, isInteractive: true });
  await $.command.run({ command: 'daybook', args: '' });
  const pane = await $.ui.mount({
    plugin: 'daybook-pane',
    component: 'Pane',
    requestId: 'daybook',
    surface,
    props: PROPS,
  });
  return {
    press: (key) => pane.press({ key }),
    open: async (text) => pane.press({ key: (await pane.find({ type: 'Button', text })).key }),
    text: async () => (await pane.find({ type: 'Box' })).text,
  };
}

for (const surface of ['terminal', 'desktop', 'vscode', 'mobile']) {
  test(`on ${surface} it lists this project by day, then all projects, with the last sync`, async ($, on) => {
    const pane = await openPane($, on, { surface });
    expect(await pane.text()).toMatch(
      /acme · 2 entries.*Tuesday 3 February.*Export.*Monday 5 January.*worker.*Last sync 0m ago/s,
    );
    await pane.press('all projects');
    expect(await pane.text()).toMatch(/all projects · 3 entries.*billing.*Invoices round up/s);
  });
}

test('it steps to the previous and the next period', async ($, on) => {
  const pane = await openPane($, on);
  await pane.press('month');
  expect(await pane.text()).toContain('No entries here.');
  await pane.press('previous');
  await pane.press('previous');
  expect(await pane.text()).toMatch(/^January 2026 · acme · 1 entry.*worker/s);
  await pane.press('next');
  expect(await pane.text()).toMatch(/^February 2026 · acme · 1 entry.*Export/s);
});

test('an entry opens, and goes into the prompt as framed data', async ($, on) => {
  const calls = [];
  on('prompt.fill', (_, { text, mode }) => {
    calls.push([mode, text]);
    return { isFilled: true, text, cursor: text.length };
  });
  on('ui.close', () => {
    calls.push(['close']);
    return { value: undefined };
  });
  const pane = await openPane($, on);
  await pane.open(/worker/);
  expect(await pane.text()).toContain('Memory stays flat.');
  await pane.press('send');
  expect(calls.map(([what]) => what)).toEqual(['insert', 'close']);
  expect(calls[0][1]).toMatch(/^<daybook note=.*Build the CSV in a worker.*Memory stays flat\.\n<\/daybook>\n$/s);
  await pane.press('back');
  expect(await pane.text()).toContain('2 entries');
});

test("an entry that has gone shows the program's own message, over the list", async ($, on) => {
  const pane = await openPane($, on);
  await pane.open(/Export/);
  expect(await pane.text()).toMatch(/No entry matches.*worker/s);
});

test('without the program it says how to get it', async ($, on) => {
  const pane = await openPane($, on, { run: () => ({ deny: 'spawn daybook ENOENT' }) });
  expect(await pane.text()).toContain('npm install -g');
});
