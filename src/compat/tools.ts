import type { DeclareCommands } from './host.ts';

type Load = () => Promise<{ declareCommands: DeclareCommands }>;

const agentJournal: Load = () => import('./agent-journal/commands.ts');

/** The command lines that `daybook as` answers to. */
export const TOOLS = new Map<string, Load>([
  ['aj', agentJournal],
  ['agent-journal', agentJournal],
  ['task-journal', () => import('./task-journal/commands.ts')],
  ['task-journal-mcp', async () => ({ declareCommands: (await import('./task-journal/commands.ts')).declareServer })],
  ['worklog', () => import('./worklog/commands.ts')],
  ['shoal', () => import('./shoal/commands.ts')],
]);
