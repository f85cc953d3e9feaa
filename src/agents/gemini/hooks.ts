import { contextReply, type HookDialect } from '../hook-event.ts';

export const geminiHooks: HookDialect = {
  // PreCompress is left out: it fires before every request, whether or not anything is compressed.
  moments: {
    SessionStart: 'start',
    BeforeAgent: 'prompt',
    BeforeTool: 'before-tool',
    AfterTool: 'after-tool',
    AfterAgent: 'stop',
    SessionEnd: 'end',
  },
  forgetsOnResume: true,
  readTool(name, input) {
    const own = /^mcp_daybook_(.+)/.exec(name)?.[1];
    if (own) return { kind: 'daybook', name: own };
    if (name === 'read_file') return { kind: 'read', paths: [input.file_path] };
    if (name === 'replace' || name === 'write_file') return { kind: 'edit', paths: [input.file_path] };
    return { kind: name === 'run_shell_command' ? 'shell' : 'other' };
  },
  formatReply: (event, text) => contextReply(event, text, ['start', 'prompt', 'after-tool']),
};
