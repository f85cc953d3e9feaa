import { join } from 'node:path';
import type { Environment } from '../../system/environment.ts';
import {
  type AgentConfig,
  HOOK_TIMEOUT_SECONDS,
  hookCommand,
  hookSettings,
  SERVER_NAME,
  SERVER_PURPOSE,
  type Setting,
  serverCommand,
} from '../agent-config.ts';

// Codex asks the user to review a hook again whenever it changes, so every event is here, used or not, and stays as it is.
const EVENTS = {
  SessionStart: {},
  UserPromptSubmit: {},
  PreToolUse: { matcher: '^mcp__daybook__.*' },
  PostToolUse: { matcher: '^apply_patch$' },
  Stop: {},
  SubagentStart: {},
  // The most that Codex allows.
  SessionEnd: { timeout: 3 },
};

/** Codex hands a server only the variables that are named. These place Daybook's files, and let sync push. */
const VARIABLES = [
  'DAYBOOK_DIR',
  'XDG_CONFIG_HOME',
  'XDG_CACHE_HOME',
  'XDG_STATE_HOME',
  'XDG_DATA_HOME',
  'CODEX_HOME',
  'CLAUDE_CONFIG_DIR',
  'SSH_AUTH_SOCK',
  'TZ',
];

const home = (env: Environment): string => env.vars.CODEX_HOME || join(env.home, '.codex');
const folderOf = (env: Environment, root?: string): string => (root ? join(root, '.codex') : home(env));

export const codexConfig: AgentConfig = {
  home,
  hooksFile: (env, root) => join(folderOf(env, root), 'hooks.json'),
  wiring(env, target) {
    const { root, journal, writableRoots } = target;
    const server = { ...serverCommand(target), env_vars: VARIABLES };
    const writableRoot: Setting = {
      purpose: "the journal among the sandbox's writable_roots",
      path: ['sandbox_workspace_write', 'writable_roots'],
      kind: 'item',
      value: journal,
    };
    return {
      settings: {
        [this.hooksFile(env, root)]: hookSettings(hookCommand('codex', target), EVENTS, {
          timeout: HOOK_TIMEOUT_SECONDS,
        }),
        [join(folderOf(env, root), 'config.toml')]: [
          { purpose: SERVER_PURPOSE, path: ['mcp_servers', SERVER_NAME], kind: 'table', value: server },
          ...(writableRoots ? [writableRoot] : []),
        ],
      },
      skillsFolder: join(folderOf(env, root), 'skills'),
    };
  },
};
