import type { AgentName } from './agent.ts';
import type { AgentConfig } from './agent-config.ts';
import { claudeConfig } from './claude/config.ts';
import { codexConfig } from './codex/config.ts';
import { geminiConfig } from './gemini/config.ts';
import { opencodeConfig } from './opencode/config.ts';

export const AGENT_CONFIGS: Record<AgentName, AgentConfig> = {
  claude: claudeConfig,
  codex: codexConfig,
  gemini: geminiConfig,
  opencode: opencodeConfig,
};
