import { existsSync } from 'node:fs';
import which from 'which';
import { AGENT_TITLES, AGENTS, type AgentName } from '../agents/agent.ts';
import { AGENT_CONFIGS } from '../agents/agent-configs.ts';
import type { Environment } from '../system/environment.ts';

export const NO_AGENT_FOUND = `None of ${Object.values(AGENT_TITLES).join(', ')} was found.`;

/** The agents whose program is on PATH, or whose folder exists. */
export function findAgents(env: Environment): AgentName[] {
  return AGENTS.filter((agent) => existsSync(AGENT_CONFIGS[agent].home(env)) || findProgram(env, agent));
}

export function findProgram(env: Environment, name: string): string | undefined {
  return (env.vars.PATH && which.sync(name, { path: env.vars.PATH, nothrow: true })) || undefined;
}
