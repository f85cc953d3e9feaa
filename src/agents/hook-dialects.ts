import type { AgentName } from './agent.ts';
import { claudeHooks } from './claude/hooks.ts';
import { codexHooks } from './codex/hooks.ts';
import { geminiHooks } from './gemini/hooks.ts';
import type { HookDialect } from './hook-event.ts';
import { opencodeHooks } from './opencode/hooks.ts';

export const HOOK_DIALECTS: Record<AgentName, HookDialect> = {
  claude: claudeHooks,
  codex: codexHooks,
  gemini: geminiHooks,
  opencode: opencodeHooks,
};
