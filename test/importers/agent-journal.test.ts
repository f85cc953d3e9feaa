import { cpSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readFiles } from '../support/sandbox.ts';
import { withSource } from './support.ts';

const file = (head, body = '') => `---\n${head}\n---\n\n${body}`;

test('entries keep their names, and each dialect its meaning', async () => {
  const { box, path, run, entries } = withSource('agent-journal');
  await run();
  expect(readdirSync(box.journal)).toEqual(readdirSync(path));
  expect((await entries()).at(-2)).toMatchObject({
    summary: 'Installer now writes to C:\\Apps\\acme rather than the user folder.',
    origin: 'agent-journal/2026-11-02T103000Z',
    host: 'devbox',
  });
});

test('what models wrote by hand is kept whole', async () => {
  const long = 'word '.repeat(60).trim();
  const { run, entries } = withSource('agent-journal', {
    '2026-01-01T000000Z.md': file(
      'project: 007\nsummary: "Say "no": C:\\new"\nmood: null\nevidence: [{text: x, state: observed}]',
    ),
    '2026-01-01T000000Z-2.md': file(`summary: ${long}`, 'Body.'),
    '2026-01-02T000000Z.md': file('date: 2025-01-01T00:00:00Z'),
    '2026-01-03T000000Z.md': '---\nsummary: torn',
    '2026-01-04T000000Z.md': '',
  });
  expect(await run()).toMatchObject({ imported: 3, errors: [{ line: 1, file: expect.stringContaining('01-03') }] });
  expect(await entries()).toMatchObject([
    { project: '007', summary: 'Say "no": C:\\new', mood: 'null', evidence: [{ state: 'claimed' }] },
    { body: `${long}\n\nBody.` },
    { date: '2026-01-02T00:00:00Z', written_date: '2025-01-01T00:00:00Z' },
  ]);
});

test('the journal itself, or a copy of it, adds nothing', async () => {
  const { box, path, run } = withSource('agent-journal');
  cpSync(path, box.journal, { recursive: true });
  for (const from of [path, box.journal, undefined]) {
    expect(await run({ path: from, onConflict: 'rename' })).toEqual({ imported: 0, existing: 12, errors: [] });
  }
  expect(readFiles(box.journal)).toEqual(readFiles(path));
});

test("another machine's entry of the same second can stand beside this one's", async () => {
  const { box, run, entries } = withSource('agent-journal', { '2026-01-01T000000Z.md': file('summary: Theirs') });
  box.plant('2026-01-01T000000Z', { summary: 'Ours' });
  expect(await run()).toMatchObject({ imported: 0, changed: 1 });
  await run({ onConflict: 'rename' });
  await run({ onConflict: 'rename' });
  expect(await entries()).toMatchObject([{ summary: 'Ours' }, { summary: 'Theirs' }]);
});
