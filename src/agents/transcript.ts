import type { AgentName } from './agent.ts';

/** One thing that happened in a session, in one shape for every client. Text that a hook injected is never among them. */
export type TranscriptEvent = {
  /** ISO, in UTC. */
  time: string;
} & (
  | { kind: 'context'; sessionId?: string; cwd?: string; branch?: string; model?: string; isSubagent?: boolean }
  /** What the person typed. Machine-made turns are left out. */
  | { kind: 'prompt'; text: string }
  | { kind: 'reply'; text: string }
  /** A command that ended. `exitCode` is absent when the transcript does not show one, as for a background run. */
  | { kind: 'command'; command: string; exitCode?: number; output: string; cwd?: string }
  /** An edit that succeeded, with absolute paths. */
  | { kind: 'edit'; paths: string[] }
  /** Any other tool call. `daybookTool` is the bare name of one of Daybook's own. */
  | { kind: 'tool'; name: string; id?: string; daybookTool?: string; failed?: boolean }
  | { kind: 'compaction'; summary?: string }
);

/** Where a session's transcript is. */
export interface TranscriptRef {
  agent: AgentName;
  sessionId: string;
  path: string;
}
