import { asText } from '../../system/json.ts';
import { contextReply, type HookDialect } from '../hook-event.ts';
import { patchedPaths } from '../patch.ts';

/** OpenCode has no command hooks. Daybook's plugin for it sends these events, in Claude Code's field names. */
export const opencodeHooks: HookDialect = {
  moments: {
    SessionStart: 'start',
    UserPromptSubmit: 'prompt',
    PreToolUse: 'before-tool',
    PostToolUse: 'after-tool',
    Stop: 'stop',
    SubagentStart: 'subagent-start',
    SessionEnd: 'end',
  },
  readTool(name, input) {
    const own = /^daybook_(.+)/.exec(name)?.[1];
    if (own) return { kind: 'daybook', name: own };
    if (name === 'read') return { kind: 'read', paths: [input.filePath] };
    if (name === 'edit' || name === 'write') return { kind: 'edit', paths: [input.filePath] };
    if (name === 'apply_patch') return { kind: 'edit', paths: patchedPaths(asText(input.patchText) ?? '') };
    return { kind: name === 'bash' ? 'shell' : 'other' };
  },
  formatReply: (event, text) => contextReply(event, text, ['start', 'prompt', 'after-tool', 'subagent-start']),
};
