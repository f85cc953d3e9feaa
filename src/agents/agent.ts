export const AGENTS = ['claude', 'codex', 'gemini', 'opencode'] as const;
export type AgentName = (typeof AGENTS)[number];

export const AGENT_TITLES: Record<AgentName, string> = {
  claude: 'Claude Code',
  codex: 'Codex',
  gemini: 'Gemini CLI',
  opencode: 'OpenCode',
};

export function isAgentName(text: string): text is AgentName {
  return (AGENTS as readonly string[]).includes(text);
}

/** The `agent` field: `claude/opus-5-5`, or the name alone when the model is not known. */
export function agentField(agent: AgentName, model: string | undefined): string {
  return model ? `${agent}/${agent === 'claude' ? model.replace(/^claude-/, '') : model}` : agent;
}

/** The client that an `agent` field names, when it is one that Daybook knows. */
export function agentOfField(field: string | undefined): AgentName | undefined {
  return AGENTS.find((agent) => agent === field?.split('/')[0]);
}
