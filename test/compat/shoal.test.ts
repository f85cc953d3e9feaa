import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { asTool, lines } from './support.ts';

const imported = () => asTool('shoal', 'shoal');

test('a journal is read by name, and appended to', async () => {
  const { ok, run } = await imported();
  expect(ok(['journal', 'acme/fix-login', '-n', '1'])).toBe(
    '2026-09-07 10:15:00 [cli]\n\n## Plan\n\nWiden the domain.\n\n---\n\nText after a rule, which Shoal itself no longer shows.\n',
  );
  expect(existsSync(/\/.*/.exec(ok(['journal', 'k7d2m9xq', '-a', 'One\ntwo', '-s', 'robo']))[0])).toBe(true);
  expect(ok(['journal', 'acme/fix-login', '--limit', '1'])).toMatch(/^[\d-]+ [\d:]+ \[robo\]\n\nOne\ntwo\n$/);
  expect([run(['journal', 'nobody']).code, run(['journal']).code]).toEqual([1, 1]);
});

test('archives are read on request, and not searched', async () => {
  const { ok, run } = await imported();
  expect(ok(['journal', 'rounding'])).toContain('--archived');
  expect(ok(['journal', 'ROUNDING', '--archived'])).toContain('東京 pending');
  expect(run(['journal', 'k7d2m9xq', '--archived']).code).toBe(1);
  expect(lines(ok(['journal', '--search', 'STATUS', '-n', '2'])).filter((line) => line.includes('['))).toEqual([
    'a0b1c2d3  2026-09-09 12:00:00 [lifecycle]',
    'k7d2m9xq  2026-09-07 09:00:00 [lifecycle]',
  ]);
  expect(ok(['journal', '--search', 'Half-even'])).toBe('No journal entry matches.\n');
});

test('a handoff has null for what only Shoal can know, and is saved on request', async () => {
  const { ok, run } = await imported();
  expect(JSON.parse(ok(['handoff', 'acme/fix-login', '--json']))).toMatchObject({
    session_name: 'acme/fix-login',
    tool: 'claude',
    branch: 'fix/login',
    status: null,
    worktree: '/home/dev/code/acme/.worktrees/fix-login',
    transition_summary: ['2026-09-07 09:00  running → waiting'],
    recent_entries: { length: 5 },
  });
  expect(JSON.parse(ok(['handoff', 'rounding', '--json'])).worktree).toBe(null);
  const saved = () => lines(ok(['handoff-ls'])).map((line) => line.split(' ')[0]);
  expect(saved()).toEqual(['p4w8n1ze', 'k7d2m9xq']);
  expect(ok(['handoff', 'a0b1c2d3', '--save'])).toMatch(
    /^# Handoff: a0b1c2d3\n\n## Status\n\n- \*\*Session\*\*.*## Suggested next action.*Saved: \/.*\.md\n$/s,
  );
  ok(['journal', 'k7d2m9xq', '--handoff']);
  expect(saved()).toEqual(['k7d2m9xq', 'a0b1c2d3', 'p4w8n1ze']);
  expect(run(['handoff', 'nobody']).code).toBe(1);
});

test('the two tools append and read, and an unknown session is an error', async () => {
  const { box } = await imported();
  const { client, call } = await box.mcp({ args: ['mcp', '--tools', 'shoal'] });
  expect(client.getServerVersion().name).toBe('shoal-orchestrator');
  expect((await call('append_journal', { session: 'a0b1c2d3', entry: 'Hello' })).data.message).toContain(box.journal);
  expect(JSON.parse((await call('read_journal', { session: 'a0b1c2d3', limit: 2 })).text)).toEqual([
    {
      timestamp: '2026-09-09T12:05:00.900001+00:00',
      source: '',
      content: 'No source tag, in a journal with no frontmatter.',
    },
    { timestamp: expect.stringMatching(/\+00:00$/), source: 'mcp', content: 'Hello' },
  ]);
  for (const tool of ['append_journal', 'read_journal'])
    expect((await call(tool, { session: 'nobody', entry: 'x' })).isError).toBe(true);
});
