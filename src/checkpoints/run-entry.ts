import { type Entry, extraText } from '../entry/entry.ts';

/** What `daybook run` recorded, in an entry of type `evidence`. */
export interface RecordedRun {
  command: string;
  /** After a signal, 128 plus its number, as a shell has it. */
  exitCode: number;
  /** Set when a signal ended the command. */
  signal?: string;
  durationMs: number;
  /** The fingerprint of the code when the command ended. Absent outside a repository. */
  code?: string;
  /** Whether tracked files changed while it ran. */
  hasCodeMoved: boolean;
}

/** The run that an entry records, or undefined for any other entry. */
export function readRun(entry: Entry): RecordedRun | undefined {
  const command = extraText(entry, 'command');
  const exitCode = Number(extraText(entry, 'exit_code'));
  if (entry.type !== 'evidence' || command === undefined || !Number.isInteger(exitCode)) return undefined;
  return {
    command,
    exitCode,
    signal: extraText(entry, 'signal'),
    durationMs: Number(extraText(entry, 'duration_ms')) || 0,
    code: extraText(entry, 'code'),
    hasCodeMoved: extraText(entry, 'code_moved') === 'true',
  };
}

/** A run as the `extra` keys of its entry. */
export function runFields(run: RecordedRun): Record<string, unknown> {
  const { command, exitCode, signal, durationMs, code, hasCodeMoved } = run;
  return { command, exit_code: exitCode, signal, duration_ms: durationMs, code, code_moved: hasCodeMoved || undefined };
}
