import { DaybookError } from '../system/errors.ts';
import { agentJournal } from './agent-journal.ts';
import { claudeDiary } from './claude-diary/importer.ts';
import type { Importer } from './importer.ts';
import { shoal } from './shoal/importer.ts';
import { taskJournal } from './task-journal/importer.ts';
import { worklog } from './worklog/importer.ts';

export const IMPORTERS = {
  'agent-journal': agentJournal,
  'task-journal': taskJournal,
  worklog,
  shoal,
  'claude-diary': claudeDiary,
} satisfies Record<string, Importer>;

export type System = keyof typeof IMPORTERS;
export const SYSTEMS = Object.keys(IMPORTERS) as System[];

export function requireSystem(text: string): System {
  const name = text.toLowerCase().replace(/^aj$/, 'agent-journal');
  const system = SYSTEMS.find((each) => each === name);
  if (system) return system;
  throw new DaybookError('usage', `There is no system "${text}" to import from.`, `Use one of ${SYSTEMS.join(', ')}.`);
}
