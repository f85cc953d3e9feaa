import { planter } from '../support/planting.ts';
import { createSandbox, PROGRAM } from '../support/sandbox.ts';
import { openTerminal } from '../support/tmux.ts';

export const SESSION = '743d02a3-22f3-4016-b13e-dd448ad58daf';
export const UI = `node '${PROGRAM}' ui`;

/** A task with a decision and a checkpoint in one session of acme, and a note in another project. */
export function plantedJournal() {
  const box = createSandbox();
  const plant = planter(box, { task: 't-export', session_id: SESSION, agent: 'claude/opus' });
  plant('open', 'Exports time out', { body: 'Export 50,000 rows.' });
  plant('decision', 'Build the CSV in a worker', { body: 'Memory stays flat.' });
  plant('checkpoint', 'The worker is in', { body: '## Remaining\n\n- [ ] Cover empty files\n- [ ] Show progress' });
  plant('note', 'Invoices round up', { project: 'billing', task: '', session_id: 'other', minute: 1500 });
  return { box, plant };
}

export async function startUi(box, args = '', options = {}) {
  const terminal = openTerminal(box, options);
  terminal.run(`${UI} ${args}; echo "exit $?"`);
  await terminal.shows('? help');
  return terminal;
}
