import { closest, distance } from 'fastest-levenshtein';
import { AGENT_TITLES, AGENTS, type AgentName, isAgentName } from '../../agents/agent.ts';
import type { Store } from '../../journal/store.ts';
import { applyPlan, type InstallOptions, isEmpty, type Plan, planInstall, planUninstall } from '../../setup/install.ts';
import { installNotes, stepsLeft, uninstallNotes } from '../../setup/notes.ts';
import { DaybookError } from '../../system/errors.ts';
import { loadPrompt } from '../../system/prompts.ts';
import { confirm } from '../ask.ts';
import type { JsonFlag } from '../options.ts';
import { canAsk, note, print, printJson, printResult } from '../terminal.ts';
import { findOffers, offerWritableRoots } from './offers.ts';
import { planToJson, printCommands, printList, printPlan } from './show-plan.ts';

export type SetupFlags = Omit<InstallOptions, 'agents'> & JsonFlag & { yes?: boolean; dryRun?: boolean };

const FIRST_COMMANDS = [
  { command: 'daybook write', purpose: 'write an entry yourself' },
  { command: 'daybook demo', purpose: 'look around a sample journal' },
  { command: 'daybook doctor', purpose: 'check the set-up' },
];

export async function install(store: Store, names: string[], flags: SetupFlags): Promise<void> {
  const agents = [...new Set(names.map((name) => name.toLowerCase()).filter(isAgentName))];
  const others = names.filter((name) => !isAgentName(name.toLowerCase()));
  for (const name of others) refuseMisspelling(name);
  const paragraph = loadPrompt(store.env, 'other-agents');
  if (others.length > 0 && agents.length === 0) {
    note(`Daybook has hooks for ${AGENTS.join(', ')}. For any other agent, add this to its AGENTS.md:\n`);
    return printResult(flags, { agents_md: paragraph }, () => paragraph);
  }

  const writableRoots =
    flags.writableRoots ?? (isAsking(flags) && (await offerWritableRoots(store, { ...flags, agents })));
  const options = { ...flags, agents, writableRoots };
  const plan = planInstall(store, options);
  const steps = stepsLeft(store, plan, options);
  if (!(await showAndApply(store, plan, { notes: installNotes(store, plan), steps }, flags)) || flags.json) return;

  if (plan.agents.length === 0) print(`\nNone of ${Object.values(AGENT_TITLES).join(', ')} was found.`);
  else
    print(
      `\nDaybook is set up for ${plan.agents.map((agent) => AGENT_TITLES[agent]).join(', ')}, from their next session on.`,
    );
  const offers = await findOffers(store, plan.agents);
  const isOffering = isAsking(flags) && !isEmpty(plan);
  for (const offer of isOffering ? offers : []) await offer.ask();
  if (names.length === 0 || others.length > 0) {
    printList('For any other agent, add this to its AGENTS.md:', paragraph.split('\n'));
  }
  printCommands('To try:', [...(isOffering ? [] : offers), ...FIRST_COMMANDS]);
  printList('Left for you to do:', steps);
}

export async function uninstall(store: Store, agents: AgentName[], flags: SetupFlags): Promise<void> {
  const plan = planUninstall(store, { ...flags, agents: [...new Set(agents)] });
  const isDone = await showAndApply(store, plan, { notes: uninstallNotes(store, plan), steps: [] }, flags);
  if (isDone && !isEmpty(plan) && !flags.json) print('\nRemoved.');
}

/** Whether things now are as the plan says. */
async function showAndApply(
  store: Store,
  plan: Plan,
  { notes, steps }: { notes: string[]; steps: string[] },
  flags: SetupFlags,
): Promise<boolean> {
  if (!flags.json) printPlan(store.env, plan, notes);
  const isAgreed = isEmpty(plan) || flags.yes || (isAsking(flags) && (await confirm('Go ahead?', true)));
  const applied = isAgreed && !flags.dryRun;
  if (applied) applyPlan(store, plan);
  else if (!isEmpty(plan)) note(`\nNothing was changed.${flags.dryRun || canAsk() ? '' : ' Add --yes to go ahead.'}`);
  if (flags.json) printJson({ applied, ...planToJson(plan), notes, steps });
  return applied;
}

function isAsking({ yes, dryRun, json }: SetupFlags): boolean {
  return canAsk() && !yes && !dryRun && !json;
}

function refuseMisspelling(name: string): void {
  const meant = AGENTS.find((agent) => name.toLowerCase().startsWith(agent)) ?? closest(name, AGENTS);
  if (name.toLowerCase().startsWith(meant) || distance(name, meant) <= 2) {
    throw new DaybookError('usage', `There is no agent "${name}".`, `Did you mean ${meant}?`);
  }
}
