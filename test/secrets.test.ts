import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createSandbox, readFiles, writeFiles } from './support/sandbox.ts';
import { SECRET_TEXT, SECRETS, secretsIn } from './support/secrets.ts';

const LINE = `We decided on ${SECRETS.github.text} with ${SECRETS.assignment.text} today`;

/** A Claude Code session in which every part that is read holds secrets. */
function transcript(cwd, sessionId) {
  const tool = (id, name, input, result, toolUseResult) => [
    { type: 'assistant', message: { content: [{ type: 'tool_use', id, name, input }] } },
    { type: 'user', message: { content: [{ type: 'tool_result', tool_use_id: id, ...result }] }, toolUseResult },
  ];
  const rows = [
    { type: 'user', message: { content: `${LINE}\n${SECRET_TEXT}` } },
    ...tool('a', 'Write', { file_path: join(cwd, 'a.ts') }, { content: 'ok' }, {}),
    ...tool(
      'b',
      'Bash',
      { command: `${SECRETS.assignment.text} npm test` },
      { is_error: true, content: `Exit code 1\n${SECRET_TEXT}` },
      'failed',
    ),
    {
      type: 'assistant',
      message: { content: [{ type: 'text', text: `${LINE}, and decided to use a worker.\n\n${SECRET_TEXT}` }] },
    },
  ];
  return rows
    .map(
      (row) =>
        `${JSON.stringify({ ...row, sessionId, cwd, timestamp: new Date(Date.now() - 3_600_000).toISOString() })}\n`,
    )
    .join('');
}

test('secrets that come in by any way are in no file of Daybook’s and in no output', async () => {
  const box = createSandbox({ vars: { CLAUDE_CONFIG_DIR: '' } });
  const cwd = box.repository();
  box.env.CLAUDE_CONFIG_DIR = join(box.root, 'claude');
  box.configure('diary=on\n');
  const outputs = [];
  const run = (...args) => {
    const { code, stdout, stderr } = box.run(args);
    outputs.push(stdout, stderr);
    expect(code, `${args[0]}: ${stderr}`).toBe(0);
    return stdout.trim();
  };

  const task = run('task', 'create', LINE, '--goal', SECRET_TEXT);
  run(
    'write',
    '--type',
    'rejection',
    '--task',
    task,
    '--summary',
    LINE,
    '--body',
    SECRET_TEXT,
    '--file',
    'README.md',
    '--json',
  );
  run('checkpoint', '--title', LINE, '--done', SECRET_TEXT, '--evidence', `\`${LINE}\``, '--remaining', LINE, '--json');
  run('todo', 'add', LINE);
  run('session', 'append', 'log', SECRET_TEXT);
  run('task', 'close', task, '--outcome', LINE);
  // Its own output passes through, so only what it records is looked at.
  box.ok(['run', '--', 'sh', '-c', 'echo "$1"', 'sh', SECRET_TEXT]);

  const { call } = await box.mcp();
  outputs.push(await call('record', { summary: LINE, body: SECRET_TEXT, tags: [SECRETS.jwt.text] }));
  outputs.push(await call('checkpoint', { title: LINE, done: [LINE], evidence: [SECRET_TEXT] }));

  const projects = join(box.root, 'claude/projects/acme');
  writeFiles(projects, { 'live.jsonl': transcript(cwd, 'live'), 'past.jsonl': transcript(cwd, 'past') });
  const hook = (payload) =>
    outputs.push(box.hook('claude', { session_id: 'live', transcript_path: join(projects, 'live.jsonl'), ...payload }));
  hook({ hook_event_name: 'UserPromptSubmit', prompt: `${LINE}\n${SECRET_TEXT}` });
  hook({ hook_event_name: 'PostCompact', compact_summary: SECRET_TEXT });
  box.plant('2026-01-01T000000Z', { project: 'acme', summary: LINE }, SECRET_TEXT);
  hook({
    hook_event_name: 'PostToolUse',
    tool_name: 'Write',
    tool_input: { file_path: join(box.journal, '2026-01-01T000000Z.md') },
  });
  hook({ hook_event_name: 'SessionEnd' });
  run('backfill');

  writeFiles(box.root, {
    'memory/diary/2026-01-02-session-1.md': `# Session Diary Entry\n\n## Task Summary\n${LINE}\n\n${SECRET_TEXT}\n`,
  });
  run('import', 'claude-diary', join(box.root, 'memory'));

  const sources = new Set(box.json(['list', '--all']).map(({ source, type }) => (source === 'hook' ? type : source)));
  expect([...sources]).toEqual(expect.arrayContaining(['cli', 'mcp', 'diary', 'handoff', 'backfill', 'import']));
  for (const args of [
    ['list', '--all', '--json'],
    ['search', 'decided'],
    ['context'],
    ['todo'],
    ['why', 'README.md'],
    ['task', 'pack', task, '--mode', 'full'],
    ['resume', 'live'],
    ['session', 'show', 'log'],
    ['reflect'],
    ['export'],
    ['report', '--write'],
    ['digest', '--write'],
    ['stats'],
  ]) {
    run(...args);
  }
  expect(secretsIn(JSON.stringify([outputs, readFiles(box.home)]))).toEqual([]);
});

test('a secret in a file that a person wrote is in nothing that Daybook makes or shows', async () => {
  const box = createSandbox();
  box.repository();
  const id = box.plant(
    new Date().toISOString().replace(/:|\.\d+/g, ''),
    { project: 'acme', type: 'rejection', summary: LINE, files: ['README.md'] },
    SECRET_TEXT,
  );
  const outputs = [
    ['list', '--json'],
    ['read', id],
    ['search', 'decided'],
    ['context'],
    ['why', 'README.md'],
    ['reflect'],
    ['export'],
    ['report', '--write'],
    ['digest', '--write'],
  ].map((args) => box.run(args));
  const { call } = await box.mcp();
  outputs.push(
    await call('read', { ids: [id] }),
    box.hook('claude', { hook_event_name: 'PostToolUse', tool_name: 'Read', tool_input: { file_path: 'README.md' } }),
  );
  expect(outputs[0].stdout).toContain('We decided on');
  const { [`agent-journal/${id}.md`]: own, ...others } = readFiles(box.home);
  expect([secretsIn(JSON.stringify([outputs, others])), own.includes(SECRET_TEXT)]).toEqual([[], true]);
});
