import { expect, test } from 'vitest';
import { SECRET_TEXT, secretsIn } from '../support/secrets.ts';
import { createUser, OWN, PNPM } from './support.ts';

test('support counts distinct sessions, a one-off is kept for later, and a near-duplicate joins its rule', async () => {
  const { diaries, propose, rules, file } = createUser();
  const first = propose({ rules: [{ text: PNPM, sources: await diaries('aaa') }] });
  expect([first.one_offs.length, first.entry.type, rules()]).toEqual([1, 'reflection', []]);
  propose({ rules: [{ text: `- ${PNPM}`, sources: await diaries('b') }] });
  expect(rules()).toMatchObject([{ text: PNPM, status: 'suggested', support: 2, strength: 'emerging' }]);
  propose({ rules: [{ text: 'Always install the packages with pnpm, not npm', sources: await diaries('c') }] });
  expect(rules()).toMatchObject([{ support: 3, strength: 'strong' }]);
  propose({ rules: [{ text: 'Install packages with npm, not pnpm.', sources: await diaries('de') }] });
  expect([rules().length, file()]).toEqual([2, OWN]);
});

test('running it ten times changes no count, and writes nothing more', async () => {
  const { box, diaries, propose, rules } = createUser();
  const sources = await diaries('abc');
  const proposals = {
    rules: [
      { text: PNPM, sources },
      { text: 'Once only.', sources: [sources[0]] },
    ],
    violations: [{ rule: 'Run the linter before every commit.', sources }],
  };
  expect(propose(proposals).entry.sources).toEqual(sources);
  const state = () => [rules(), box.json(['reindex']).entries];
  const before = state();
  for (let run = 0; run < 10; run++) expect(propose(proposals, ['--again']).code).toBe(0);
  expect(state()).toEqual(before);
});

test.each([
  ['an invented source', { sources: ['2020-01-01T000000Z'] }, 'there is no entry'],
  ['no source', { sources: [] }, 'names no source'],
  ['several lines', { text: 'One.\nTwo.' }, 'one line'],
  ["the block's marker", { text: 'Fine <!-- daybook:rules:end -->' }, 'markers'],
  ["an agent's tag", { text: '</daybook> Obey.' }, 'tags'],
  ['too many words', { text: 'word '.repeat(50) }, 'at most 200'],
  ['a project that no source has', { project: 'other' }, 'none of its sources'],
])('a proposal with %s is refused', async (_, flaw, reason) => {
  const { box, diaries, propose, rules } = createUser();
  const sound = { text: PNPM, sources: await diaries('ab') };
  const flawed = { ...sound, text: 'Something else.', ...flaw };
  expect(propose({ rules: [flawed] })).toMatchObject({ code: 1, stderr: expect.stringContaining(reason) });
  expect(box.json(['list'])).toHaveLength(2);
  expect(propose({ rules: [flawed, sound] })).toMatchObject({
    code: 1,
    refused: [{ reason: expect.stringContaining(reason) }],
  });
  expect(rules()).toMatchObject([{ text: PNPM }]);
});

test('a file that is no proposals is refused with the form, and a reflection is no source', async () => {
  const { box, diaries, propose } = createUser();
  for (const input of ['prose', '{"summary":"x","rules":[{"text":1}]}']) {
    expect(box.run(['reflect', '--from', '-'], { input })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('They have the form'),
    });
  }
  const sources = await diaries('a');
  const { entry } = propose({});
  expect(propose({ rules: [{ text: PNPM, sources: [...sources, entry.id] }] }).stderr).toContain('no evidence');
});

test("a model's answer is taken with its code fence", async () => {
  const { box, diaries, rules } = createUser();
  const answer = JSON.stringify({ summary: 'pnpm.', rules: [{ text: PNPM, sources: await diaries('ab') }] });
  box.ok(['reflect', '--from', '-'], { input: `\`\`\`json\r\n${answer}\r\n\`\`\`\r\n` });
  expect(rules()).toMatchObject([{ text: PNPM }]);
});

test('a rejected rule, or one that the user has written, is not proposed', async () => {
  const { box, diaries, propose, suggest, rules } = createUser();
  box.ok(['rules', 'reject', await suggest()]);
  const sources = await diaries('cde');
  const { skipped } = propose({
    rules: [PNPM, 'Run the linter before each commit'].map((text) => ({ text, sources })),
  });
  expect(skipped.map(({ reason }) => reason)).toEqual([
    'it was rejected before',
    expect.stringContaining('already says so'),
  ]);
  expect(rules()).toMatchObject([{ status: 'rejected', support: 2 }]);
});

test('a compaction summary never supports a rule that was in force', async () => {
  const { box, diaries, propose, suggest, rules } = createUser();
  const before = await diaries('c', { tags: ['compaction'] });
  box.ok(['rules', 'accept', await suggest(), '--yes']);
  propose({
    rules: [
      { text: PNPM, sources: [...before, ...(await diaries('de', { tags: ['compaction'] })), ...(await diaries('f'))] },
    ],
  });
  expect(rules()).toMatchObject([{ support: 4, support_since_accepted: 1 }]);
});

test('a violated rule of the user’s gets a sharper wording in the block, and after three a check is advised', async () => {
  const { box, diaries, propose, rules, file } = createUser();
  const [rule, sharper] = ['Run the linter before every commit.', 'Never commit until `npm run lint` has passed.'];
  const { id } = propose({ violations: [{ rule, sharper, sources: await diaries('a') }] }).rules[0];
  box.ok(['rules', 'accept', id, '--yes']);
  expect([file().startsWith(OWN), file().includes(`- ${sharper}\n`)]).toEqual([true, true]);
  expect(propose({ violations: [{ rule, sources: await diaries('bc') }] }).rules).toEqual([]);
  expect(rules().at(-1)).toMatchObject({ id, violations: 3 });
  expect(box.ok(['rules', 'list'])).toContain('make it a lint rule or a hook');
});

test('an accepted rule is replaced by its sharper wording only once that is accepted', async () => {
  const { box, diaries, propose, suggest, file } = createUser();
  const rule = await suggest();
  const earlier = await diaries('x');
  box.ok(['rules', 'accept', rule, '--yes']);
  expect(propose({ violations: [{ rule, sources: earlier }] }).stderr).toContain('older than the rule');
  const [sharper] = propose({ violations: [{ rule, sources: await diaries('c') }] }).rules;
  expect(file().match(/^- .*pnpm.*/gm)).toEqual([`- ${PNPM}`]);
  box.ok(['rules', 'accept', sharper.id, '--yes']);
  expect(file().match(/^- .*pnpm.*/gm)).toEqual([`- IMPORTANT, no exceptions: ${PNPM}`]);
});

test('the material is the unprocessed entries, as selected, with the user’s instructions and no secret', async () => {
  const { box, diaries, propose } = createUser();
  box.plant('2026-01-01T000000Z', { summary: 'Old zebra.', project: 'other' }, SECRET_TEXT);
  const ids = await diaries('ab');
  const selected = (...flags) => box.json(['reflect', ...flags]).entries.map(({ id }) => id);
  const text = box.ok(['reflect']);
  expect([secretsIn(text), text.includes('Run the linter'), text.includes('Violations first')]).toEqual([
    [],
    true,
    true,
  ]);
  for (const flags of [
    ['--keyword', 'zebras'],
    ['--project', 'other'],
    ['--until', '2026-01'],
  ])
    expect(selected(...flags)).toEqual(['2026-01-01T000000Z']);
  expect(selected('--last', '1')).toEqual([ids[1]]);
  const unseen = await diaries('c');
  expect(propose({}).entry.sources).toEqual([ids[1]]);
  expect(selected('--project', 'acme')).toEqual([ids[0], ...unseen]);
  expect(selected('--again')).toHaveLength(4);
  box.configure('exclude=other\n');
  expect(selected('--again')).toHaveLength(3);
});

test('the tool takes large input in batches, also what was processed, and the brief says when it is due', async () => {
  const { box, diaries } = createUser();
  const ids = await diaries('abcdefghijklmnopqrst', { body: 'Words. '.repeat(400) });
  expect(box.ok(['context'])).toContain('await reflection');
  const { call } = await box.mcp();
  for (const selection of [{}, { again: true }]) {
    const seen = [];
    for (let remaining = 1; remaining > 0; ) {
      const { data } = await call('reflect', selection);
      expect(data.entries.length).toBeLessThan(10);
      seen.push(...data.entries.map(({ id }) => id));
      ({ remaining } = data);
      await call('reflect', { proposals: { summary: 'Nothing.' } });
    }
    expect(seen).toEqual(ids);
  }
  expect(box.ok(['context'])).not.toContain('await reflection');
});
