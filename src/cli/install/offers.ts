import type { AgentName } from '../../agents/agent.ts';
import type { Store } from '../../journal/store.ts';
import { type InstallOptions, planInstall } from '../../setup/install.ts';
import { setConfig } from '../../system/config-edit.ts';
import { confirm } from '../ask.ts';

/** Asked along with Codex's first set-up, and before the plan is shown, since it changes the plan. */
export async function offerWritableRoots(store: Store, options: InstallOptions): Promise<boolean> {
  const isNew = planInstall(store, options).parts.some(({ changes }) =>
    changes.some(({ path }) => path.endsWith('.toml')),
  );
  return (
    isNew &&
    confirm("Let Codex's sandboxed shell write to the journal? `daybook run` needs that; the MCP tools do not.")
  );
}

/** Each needs a yes of its own, which `--yes` does not give. */
export async function makeOffers(store: Store, agents: AgentName[]): Promise<void> {
  if (wantsDiary(store, agents) && (await confirm('Keep a diary entry each time that a session is compacted?'))) {
    setConfig(store.env, 'diary', 'on');
  }
}

/** The same offers, for when nobody is asked. */
export async function offersAsCommands(store: Store, agents: AgentName[]): Promise<[string, string][]> {
  const offers: [string, string][] = [];
  if (wantsDiary(store, agents)) offers.push(['daybook config set diary on', 'keep a diary entry at each compaction']);
  return offers;
}

function wantsDiary({ config }: Store, agents: AgentName[]): boolean {
  return config.diary === 'off' && (agents.includes('claude') || agents.includes('codex'));
}
