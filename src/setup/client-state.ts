import { join } from 'node:path';
import type { AgentName } from '../agents/agent.ts';
import { AGENT_CONFIGS } from '../agents/agent-configs.ts';
import { projectRoot } from '../agents/routes.ts';
import type { Environment } from '../system/environment.ts';
import { asObject, type JsonObject } from '../system/json.ts';
import { shortenPath } from '../system/places.ts';
import { readExactly } from '../system/user-files.ts';
import { BOM } from './change.ts';
import { valueAt } from './settings/format.ts';
import { blankComments } from './settings/json.ts';
import { readSettings } from './settings/plan.ts';

/** The files that can give an agent hooks here. */
export function hookFiles(env: Environment, agent: 'claude' | 'codex'): string[] {
  const root = projectRoot(env, agent);
  const { hooksFile } = AGENT_CONFIGS[agent];
  const local = agent === 'claude' ? [join(root, '.claude', 'settings.local.json')] : [];
  return [...new Set([hooksFile(env), hooksFile(env, root), ...local])];
}

/** As `name@marketplace`. */
export function enabledPlugins(env: Environment, agent: AgentName): string[] {
  if (agent === 'codex') {
    const plugins = Object.entries(asObject(codexSettings(env).plugins));
    return plugins.flatMap(([id, plugin]) => (asObject(plugin).enabled === false ? [] : id));
  }
  const lists = agent === 'claude' ? hookFiles(env, agent).map((path) => peek(path).enabledPlugins) : [];
  return Object.entries(Object.assign({}, ...lists.map(asObject))).flatMap(([id, isOn]) => (isOn ? id : []));
}

export function ownPlugin(env: Environment, agent: AgentName): string | undefined {
  return enabledPlugins(env, agent).find((id) => id.startsWith('daybook@'));
}

export function howToRemovePlugin(agent: AgentName, id: string): string {
  return `Remove it with \`${agent} plugin ${agent === 'codex' ? 'remove' : 'uninstall'} ${id}\`.`;
}

/** Whether the user has reviewed the start hook of a file or a plugin. Only Codex can tell if it has changed since. */
export function isTrustedByCodex(env: Environment, source: string): boolean {
  const reviewed = Object.keys(asObject(valueAt(codexSettings(env), ['hooks', 'state'])));
  return reviewed.some((key) => key.includes(source) && key.includes(':session_start:'));
}

/** What keeps an agent from running the hooks in the user's settings, or with `root` in that project's. */
export function obstacleToHooks(env: Environment, agent: AgentName, root?: string): string | undefined {
  const path = AGENT_CONFIGS[agent].hooksFile(env, root);
  const text = readExactly(path) ?? '';
  const inFile = (what: string, file = path): string => `${what} in ${shortenPath(env, file)}`;
  // Claude Code and Codex skip such a file, and in a headless run say nothing.
  if ((agent === 'claude' || agent === 'codex') && blankComments(text) !== text) return inFile('the comments');
  if ((agent === 'codex' || agent === 'gemini') && text.startsWith(BOM)) return inFile('the byte order mark');
  if (agent === 'codex' && valueAt(codexSettings(env), ['features', 'hooks']) === false) {
    return 'features.hooks = false in config.toml';
  }
  const off = agent === 'claude' && hookFiles(env, agent).find((each) => peek(each).disableAllHooks === true);
  return off ? inFile('disableAllHooks', off) : undefined;
}

/** A file's settings, for a look that must not fail. Planning is what reports a file that does not parse. */
export function peek(path: string): JsonObject {
  try {
    return readSettings(path);
  } catch {
    return {};
  }
}

function codexSettings(env: Environment): JsonObject {
  return peek(join(AGENT_CONFIGS.codex.home(env), 'config.toml'));
}
