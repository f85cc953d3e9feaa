import { stripVTControlCharacters } from 'node:util';
import type { Activity } from '../agents/activity.ts';
import { readRun } from '../checkpoints/run-entry.ts';
import type { Entry } from '../entry/entry.ts';
import { clip } from '../system/text.ts';
import type { Failure } from './work-state.ts';

const OUTPUT_LINES = 12;

/** The last command that failed and has not passed since. Without a transcript, `daybook run` is the only witness. */
export function lastFailure({ commands, lastFailure: seen }: Activity, entries: Entry[]): Failure | undefined {
  if (commands.length > 0) return seen && { command: seen.command, exit_code: seen.exitCode, output: seen.output };
  const runs = entries.flatMap((entry) => readRun(entry) ?? []);
  const latest = new Map(runs.map((run) => [run.command, run]));
  const failed = runs.findLast((run) => run.exitCode !== 0 && latest.get(run.command) === run);
  return failed && { command: failed.command, exit_code: failed.exitCode };
}

/** For a failure that is already redacted: redaction could not know half a secret. */
export function shortenFailure({ command, exit_code, output = '' }: Failure): Failure {
  const lines = stripVTControlCharacters(output)
    .split('\n')
    .filter((line) => line.trim() !== '');
  const tail = lines.slice(-OUTPUT_LINES).map((line) => clip(line.trimEnd(), 160));
  return { command: clip(command, 300), exit_code, output: tail.join('\n') || undefined };
}
