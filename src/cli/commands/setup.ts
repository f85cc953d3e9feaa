import { Argument, type Command } from 'commander';
import { AGENTS, type AgentName } from '../../agents/agent.ts';
import { applyPlan, planInstall } from '../../setup/install.ts';
import type { Cli } from '../cli.ts';
import { print } from '../terminal.ts';

export function register(program: Command, cli: Cli): void {
  program
    .command('install')
    .description('set up the agents on this machine')
    .addArgument(new Argument('[agent...]').choices(AGENTS))
    .option('-y, --yes', 'do it without asking')
    .action((agents: AgentName[], { yes }: { yes?: boolean }) => {
      const plan = planInstall(cli.store(), { agents });
      for (const { path, purposes } of plan.parts.flatMap(({ changes }) => changes)) print(`${path}: ${purposes}`);
      if (yes) applyPlan(cli.store(), plan);
    });
}
