import { expect, test } from 'vitest';
import { withSource } from './support.ts';

async function unprocessed(entries) {
  const processed = (await entries({ types: ['reflection'] })).flatMap(({ sources = [] }) => sources);
  return (await entries({ types: ['diary'] })).filter(({ id }) => !processed.includes(id)).map(({ origin }) => origin);
}

test('processed entries stay processed, and no rule is made', async () => {
  const { run, entries } = withSource('claude-diary');
  await run();
  expect(await unprocessed(entries)).toEqual([
    'claude-diary/2026-10-06-session-1',
    'claude-diary/2026-10-07-session-1',
  ]);
  expect(await entries({ types: ['rule'] })).toEqual([]);
  expect((await entries())[0]).toMatchObject({
    summary: 'Repair the invoice footer.',
    project: 'acme',
    branch: 'main',
  });
});

test('whatever a model left out or moved, the file is a record', async () => {
  const { run, entries } = withSource('claude-diary', {
    'diary/2026-09-07-session-10.md': 'Only prose.',
    'diary/2026-09-07-session-2.md':
      '```\n## Task Summary\nQuoted\n```\n**Date:** last Monday\n**Project**: not sure\n## Task Summary\n\nThe real\none.\n',
    'diary/2026-09-08-session-1.md': '\n',
  });
  expect(await run()).toMatchObject({ imported: 2, errors: [] });
  const [first, second] = await entries();
  expect([first.summary, first.project, second.summary]).toEqual(['The real one.', undefined, 'Only prose.']);
  expect(second.date).toMatch(/^2026-09-0[678]T/);
});

test('the log may repeat itself and name deleted files', async () => {
  const line = '2026-09-07-session-1.md | 2026-09-10 | 2026-09-reflection-1.md\n';
  const { run, entries } = withSource('claude-diary', {
    'diary/2026-09-07-session-1.md': 'One',
    'reflections/processed.log': `${line}${line}${line.replace('07', '01')}garbage\n`,
  });
  expect(await run()).toMatchObject({ imported: 1, errors: [{ line: 4 }] });
  expect(await unprocessed(entries)).toEqual([]);
});

test('times are local, and a run in another zone adds nothing', () => {
  const { box, path } = withSource('claude-diary');
  box.ok(['import', 'claude-diary', path], { env: { TZ: 'Asia/Tokyo' } });
  expect(box.json(['list'])[0].date).toBe('2026-09-06T23:25:10Z');
  expect(box.json(['import', 'claude-diary', path])).toEqual({ imported: 0, existing: 10, errors: [] });
});
