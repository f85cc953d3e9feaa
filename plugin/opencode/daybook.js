// Written by `daybook install`. OpenCode has no command hooks, so this plugin hands its events to Daybook's.
import { execFile } from 'node:child_process';

const COMMAND = ['daybook', 'hook', 'opencode'];
const TIMEOUT_MS = 10_000;
const FILE_TOOLS = ['read', 'edit', 'write', 'apply_patch'];

export const Daybook = async ({ directory }) => {
  /** By session: its model, its parent if it is a subagent, and the start text, which each request needs again. */
  const sessions = new Map();
  const sessionOf = (id) => sessions.get(id) ?? sessions.set(id, {}).get(id);
  const rootOf = (id) => (sessionOf(id).parent ? rootOf(sessionOf(id).parent) : id);
  const send = (id, name, fields = {}) => {
    const { parent, model } = sessionOf(id);
    const common = { session_id: rootOf(id), agent_id: parent && id, cwd: directory, model };
    return runHook({ hook_event_name: name, ...common, ...fields });
  };
  const start = (id, source) => send(id, sessionOf(id).parent ? 'SubagentStart' : 'SessionStart', { source });

  return {
    async event({ event: { type, properties } }) {
      const { info, sessionID: id } = properties;
      if (type === 'session.created') sessionOf(info.id).parent = info.parentID;
      if (type === 'session.compacted') sessionOf(id).startText = start(id, 'compact');
      if (type === 'session.idle' && !sessionOf(id).parent) await send(id, 'Stop');
    },

    async 'chat.message'({ sessionID: id }, { message, parts }) {
      const session = Object.assign(sessionOf(id), { model: message.model?.modelID });
      // Never "resume": the system prompt is not stored, so a resumed session needs all of the text again.
      session.startText ??= start(id, 'startup');
      await session.startText;
      if (session.parent) return;
      const typed = parts.filter((part) => part.type === 'text' && !part.synthetic);
      const text = await send(id, 'UserPromptSubmit', { prompt: typed.map((part) => part.text).join('\n') });
      if (text && typed[0]) parts.push({ ...typed[0], id: `${typed[0].id}d`, text, synthetic: true });
    },

    async 'experimental.chat.system.transform'({ sessionID: id }, { system }) {
      const text = await sessions.get(id)?.startText;
      if (text) system.push(text);
    },

    async 'tool.execute.before'({ tool, sessionID: id }, { args }) {
      if (tool.startsWith('daybook_')) await send(id, 'PreToolUse', { tool_name: tool, tool_input: args });
    },

    async 'tool.execute.after'({ tool, sessionID: id, args }, result) {
      const text = FILE_TOOLS.includes(tool) && (await send(id, 'PostToolUse', { tool_name: tool, tool_input: args }));
      if (text) result.output += `\n\n${text}`;
    },

    async dispose() {
      const begun = [...sessions].filter(([, { parent, startText }]) => startText && !parent);
      await Promise.all(begun.map(([id]) => send(id, 'SessionEnd')));
    },

    async 'shell.env'({ sessionID: id }, { env }) {
      if (id) env.OPENCODE_SESSION_ID = rootOf(id);
    },
  };
};

/** The text for the model. A hook that fails has none, and the session goes on. */
function runHook(payload) {
  return new Promise((resolve) => {
    const child = execFile(COMMAND[0], COMMAND.slice(1), { timeout: TIMEOUT_MS }, (_, stdout) => {
      try {
        resolve(JSON.parse(stdout).hookSpecificOutput.additionalContext);
      } catch {
        resolve(undefined);
      }
    });
    child.stdin?.on('error', () => {}).end(JSON.stringify(payload));
  });
}
