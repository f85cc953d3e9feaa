import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fuzz } from '../support/fuzz.ts';
import { createSandbox, filesHolding, readFiles, writeFiles } from '../support/sandbox.ts';
import { SECRETS } from '../support/secrets.ts';
import { checkpoint, event, SAMPLES, shoalEntry, withSource } from './support.ts';

const COUNTS = { 'agent-journal': 12, 'task-journal': 15, worklog: 10, shoal: 10, 'claude-diary': 10 };
const BOM = '\xef\xbb\xbf';
const SECRET = SECRETS.github.secret;

describe.each(Object.entries(COUNTS))('%s', (system, count) => {
  test('the sample is imported once, and the source is not changed', async () => {
    const { box, path, run } = withSource(system);
    const before = readFiles(path);
    expect(await run({ dryRun: true })).toMatchObject({ imported: count, existing: 0, errors: [] });
    expect(existsSync(box.journal)).toBe(false);
    expect(box.json(['import', system, path])).toMatchObject({ imported: count, existing: 0, errors: [] });
    const journal = readFiles(box.journal);
    expect(await run({ onConflict: 'merge' })).toEqual({ imported: 0, existing: count, errors: [] });
    expect(readFiles(box.journal)).toEqual(journal);
    expect(readFiles(path)).toEqual(before);
  });

  test('CRLF, a byte order mark, no last line end, other letter case and stray files change no byte of the result', async () => {
    const untidy = Object.entries(readFiles(SAMPLES[system])).map(([name, text]) => [
      name.replace(/^[a-z]+\/|\.(md|jsonl|log)$/g, (part) => part.toUpperCase()),
      Buffer.from(BOM + text.trimEnd().replaceAll('\n', '\r\n'), 'latin1'),
    ]);
    const strays = untidy.flatMap(([name]) =>
      ['README.md', '.DS_Store', 'old.bak'].map((stray) => [join(name, '..', stray), 'Some words.\n']),
    );
    const [clean, saved] = [withSource(system), withSource(system, Object.fromEntries([...untidy, ...strays]))];
    expect(await saved.run()).toEqual(await clean.run());
    expect(readFiles(saved.box.journal)).toEqual(readFiles(clean.box.journal));
    expect(saved.warnings.join()).toContain('README.md');
  });

  test('damaged files never crash it, and what it took in once it does not take again', async () => {
    const sample = Object.entries(readFiles(SAMPLES[system]));
    const scraps = fc.constantFrom(
      '',
      '\n',
      '\n---\n',
      '## ',
      '"',
      '`',
      '\xff',
      '\0',
      ':',
      '[',
      '99',
      '{"event_id"',
      '__proto__',
    );
    const damage = fc.array(fc.tuple(fc.nat(2000), fc.nat(30), scraps), {
      minLength: sample.length,
      maxLength: sample.length,
    });
    await fc.assert(
      fc.asyncProperty(damage, async (cuts) => {
        const files = sample.map(([name, text], index) => {
          const [at, length, scrap] = cuts[index];
          const start = at % text.length;
          return [name, Buffer.from(text.slice(0, start) + scrap + text.slice(start + length), 'latin1')];
        });
        const { run } = withSource(system, Object.fromEntries(files));
        const { imported, existing, errors } = await run();
        expect(await run({ onConflict: 'merge' })).toEqual({ imported: 0, existing: imported + existing, errors });
      }),
      fuzz(9, 4),
    );
  });
});

describe('a record that has changed', () => {
  async function changed() {
    const source = withSource('worklog', { 'sessions/claude/s.md': checkpoint('First') });
    await source.run();
    source.write({ 'sessions/claude/s.md': checkpoint('Second') });
    return source;
  }

  test('is skipped, and named', async () => {
    const { run, entries, warnings } = await changed();
    expect(await run()).toEqual({ imported: 0, existing: 1, changed: 1, errors: [] });
    expect(warnings.join()).toContain('s.md:1');
    expect(await entries()).toMatchObject([{ summary: 'First' }]);
  });

  test.each(['replace', 'rename'])('is written once under %s', async (onConflict) => {
    const { run, entries } = await changed();
    expect(await run({ onConflict })).toMatchObject({ imported: 1 });
    expect(await run({ onConflict })).toMatchObject({ imported: 0, existing: 1 });
    const standing = (await entries()).filter((entry) => !entry.superseded_by).map(({ summary }) => summary);
    expect(standing.sort()).toEqual(onConflict === 'replace' ? ['Second'] : ['First', 'Second']);
  });

  test('is an error under merge', async () => {
    const { box, path } = await changed();
    const { code, stderr } = box.run(['import', 'worklog', path, '--on-conflict', 'merge']);
    expect(code).toBe(1);
    expect(stderr).toMatch(/s\.md:1: worklog\/claude\/s\/20260907T080000Z has changed/);
  });

  test('is not one whose entry was edited in the journal', async () => {
    const { box, run } = withSource('worklog', {
      'sessions/claude/s.md': checkpoint('First', { remaining: '[ ] Tell support' }),
    });
    await run();
    const [[name, text]] = Object.entries(readFiles(box.journal));
    writeFiles(box.journal, { [name]: text.replace('[ ]', '[x]') });
    expect(await run({ onConflict: 'replace' })).toEqual({ imported: 0, existing: 1, errors: [] });
  });
});

test('a secret reaches no file, not as a hash either, nor cut in half by a long title', async () => {
  const importWith = async (secret) => {
    const { box, run } = withSource('task-journal', {
      'events/0123456789abcdef.jsonl': event(1, 'finding', `${'x '.repeat(90)}${secret}\n${secret}`, {
        meta: { password: secret.slice(4) },
      }),
    });
    await run();
    expect(filesHolding(box.home, secret.slice(4, 14))).toEqual([]);
    return readFiles(box.journal);
  };
  expect(await importWith(SECRET)).toEqual(await importWith(SECRET.replaceAll('a', 'z')));
});

test.each(['agent-journal', 'shoal'])('what was forgotten never comes back from %s', async (system) => {
  const { box, run, entries } = withSource(system);
  await run();
  const [{ id, summary }] = await entries();
  box.ok(['forget', id, '--yes']);
  expect(await run({ onConflict: 'replace' })).toMatchObject({ imported: 0, errors: [] });
  expect(filesHolding(box.journal, summary)).toEqual([]);
});

test('a killed run can be repeated', async () => {
  const log = Array.from({ length: 600 }, (_, n) => event(n % 60, 'finding', `Fact ${n}`, { event_id: `N${n}` }));
  const { box, path, run } = withSource('task-journal', { 'events/0123456789abcdef.jsonl': log.join('') });
  const child = box.start(['import', 'task-journal', path]);
  const exited = once(child, 'exit');
  while (child.exitCode === null && !existsSync(box.journal)) await setTimeout(5);
  child.kill('SIGKILL');
  await exited;
  const { imported, existing, errors } = await run();
  expect([imported + existing, errors]).toEqual([600, []]);
  expect(readdirSync(box.journal).filter((name) => name.endsWith('.md'))).toHaveLength(600);
});

test('an entry that a power cut left empty is named, not taken for imported', async () => {
  const { box, run } = withSource('shoal', { 's.md': shoalEntry(1, 'Kept') });
  await run();
  const [name] = readdirSync(box.journal);
  writeFiles(box.journal, { [name]: '' });
  expect((await run()).errors[0].message).toContain(name);
  rmSync(join(box.journal, name));
  expect(await run()).toMatchObject({ imported: 1 });
});

test('a record past the limit, or in a file that is not UTF-8, is an error and the others go through', async () => {
  const { run } = withSource('shoal', {
    'a.md': shoalEntry(1, 'x '.repeat(600_000)) + shoalEntry(2, 'Small'),
    'b.md': Buffer.from(shoalEntry(1, 'Wide'), 'utf16le').fill(0xff, 0, 1),
    'c.md': Buffer.from(shoalEntry(1, 'Café') + shoalEntry(2, 'Plain'), 'latin1'),
  });
  const { imported, errors } = await run();
  expect(imported).toBe(2);
  expect(errors.map(({ message }) => /1 MiB|UTF-8/.exec(message)[0])).toEqual(['1 MiB', 'UTF-8', 'UTF-8']);
});

test('excluded projects are left out, and counted', async () => {
  const { box, run } = withSource('worklog');
  box.configure('exclude=ledger-api\n');
  expect(await run()).toMatchObject({ imported: 5, excluded: 5, errors: [] });
});

test('a bare import lists what lies in the usual places, and a system alone takes it from there', () => {
  const box = createSandbox();
  expect(box.json(['import'])).toEqual([]);
  cpSync(SAMPLES.shoal, join(box.home, '.local/share/shoal/journals'), { recursive: true });
  cpSync(SAMPLES['claude-diary'], join(box.home, '.claude/memory'), { recursive: true });
  const env = { WORKLOG_DIR: SAMPLES.worklog, TASK_JOURNAL_DATA_DIR: SAMPLES['task-journal'] };
  expect(box.ok(['import', 'shoal'])).toBe('Imported 10 records and 2 handoffs.\n');
  expect(box.json(['import'], { env }).map((each) => [each.system, each.records, each.new])).toEqual([
    ['task-journal', 15, 15],
    ['worklog', 10, 10],
    ['shoal', 10, 0],
    ['claude-diary', 10, 10],
  ]);
});

test('a wrong system or folder is refused with the remedy', () => {
  const box = createSandbox();
  expect(box.run(['import', 'evernote'])).toMatchObject({ code: 2, stderr: expect.stringContaining('claude-diary') });
  expect(box.run(['import', 'worklog', box.home])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('the folder sessions'),
  });
  expect(box.run(['import', 'shoal', 'nowhere'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('does not exist'),
  });
});
