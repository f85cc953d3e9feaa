const START_MS = Date.parse('2024-01-01T00:00:00Z');
const PER_FILE = 50;

const timeOf = (n: number): string => new Date(START_MS + n * 600_000).toISOString().replace('.000', '');
const groupOf = (n: number): number => Math.floor(n / PER_FILE);
const titleOf = (n: number): string => `Moved export ${n} to a worker, because the main thread timed out`;
const textOf = (n: number): string =>
  `Exports of ${n} rows took too long in src/export.ts. Streaming them from the server was ruled out, as the proxy buffers replies. The worker now posts its progress, and the button stays usable.`;

/** For each system, the nth record: its file, and what to append to it. */
export const SOURCES: Record<string, (n: number) => [name: string, text: string]> = {
  'agent-journal': (n) => [
    `${timeOf(n).replaceAll(':', '')}.md`,
    `---\ndate: ${timeOf(n)}\nproject: app-${n % 20}\nsummary: "${titleOf(n)}"\ncwd: ~/code/app\nagent: claude\nsession_id: s-${groupOf(n)}\n---\n\n${textOf(n)}\n`,
  ],
  'task-journal': (n) => [
    `events/${String(groupOf(n) % 20).padStart(16, '0')}.jsonl`,
    `${JSON.stringify({
      event_id: String(n).padStart(26, '0'),
      task_id: `tj-${groupOf(n)}`,
      type: n % PER_FILE === 0 ? 'open' : 'decision',
      timestamp: timeOf(n),
      author: 'agent',
      source: 'chat',
      text: `${titleOf(n)}\n${textOf(n)}`,
      supersedes: n % 10 === 9 ? String(n - 1).padStart(26, '0') : undefined,
      status: 'confirmed',
    })}\n`,
  ],
  worklog: (n) => [
    `sessions/claude/s-${groupOf(n)}.md`,
    `## ${timeOf(n)} — ${titleOf(n)}\n\n- **Status:** partial\n- **Project:** \`app-${n % 20}\`\n- **Working directory:** \`/srv/app\`\n- **Branch:** \`main\`\n\n### Accomplished\n\n- [x] ${textOf(n)}\n\n### Evidence\n\n- 212 tests passed\n\n### Remaining\n\n- [ ] Tell support of ${n}\n\n---\n\n`,
  ],
  shoal: (n) => [`s${groupOf(n)}.md`, `## ${timeOf(n)} [mcp]\n\n${titleOf(n)}\n\n${textOf(n)}\n\n---\n\n`],
  'claude-diary': (n) => [
    `diary/${timeOf(n).slice(0, 10)}-session-${n + 1}.md`,
    `# Session Diary Entry\n\n**Time**: ${timeOf(n).slice(11, 19)}\n**Project**: /srv/app\n\n## Task Summary\n${titleOf(n)}\n\n## Work Summary\n${textOf(n)}\n`,
  ],
};
