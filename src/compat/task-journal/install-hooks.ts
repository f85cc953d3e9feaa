import { AGENT_CONFIGS } from '../../agents/agent-configs.ts';
import { applyPlan, type InstallOptions, planInstall, planUninstall, targetOf } from '../../setup/install.ts';
import { setConfig } from '../../system/config-edit.ts';
import type { Host } from '../host.ts';

export function installHooks(
  host: Host,
  { scope, uninstall }: Pick<InstallOptions, 'scope'> & { uninstall?: boolean },
): void {
  const store = host.store();
  const options: InstallOptions = { agents: ['claude'], scope };
  applyPlan(store, (uninstall ? planUninstall : planInstall)(store, options));
  if (uninstall) setConfig(store.env, 'capture', undefined);
  else if (store.config.capture === 'off') {
    setConfig(store.env, 'capture', 'claude');
    host.note(
      'Capture is on: `claude` classifies each turn. For no model calls, run `daybook config set capture offline`.',
    );
  }
  host.print(AGENT_CONFIGS.claude.hooksFile(store.env, targetOf(store, options).root));
}
