import type { Entry } from '../entry/entry.ts';
import type { EntryContent } from '../entry/format.ts';
import { asArray, asObject, asText } from '../system/json.ts';

/** Where a session's work stood: what a handoff knows beyond the session's entries. */
export interface WorkState {
  task?: string;
  branch?: string;
  commit?: string;
  /** What it edited. */
  files: string[];
  /** What it committed, each as a hash and a subject. */
  commits: string[];
  /** Undefined when git could not tell. */
  uncommitted?: string[];
  failing?: Failure;
  /** Other test commands whose latest run failed. */
  failing_tests: string[];
  /** When it last changed or tested anything. */
  worked_until?: string;
}

export interface Failure {
  command: string;
  exit_code?: number;
  output?: string;
}

/** The state as the fields of a `handoff` entry. */
export function stateFields({ task, branch, commit, files, ...extra }: WorkState): Omit<EntryContent, 'summary'> {
  return { task, branch, commit, files, extra: { ...extra, clean: extra.uncommitted?.length === 0 || undefined } };
}

export function readState({ task, branch, commit, files = [], extra }: Entry): WorkState {
  const texts = (value: unknown): string[] => asArray(value).flatMap((each) => asText(each) ?? []);
  const { command, exit_code, output } = asObject(extra.failing);
  return {
    task,
    branch,
    commit,
    files,
    commits: texts(extra.commits),
    uncommitted: extra.uncommitted || extra.clean ? texts(extra.uncommitted) : undefined,
    failing: asText(command)
      ? { command: String(command), exit_code: Number(exit_code) || undefined, output: asText(output) }
      : undefined,
    failing_tests: texts(extra.failing_tests),
    worked_until: asText(extra.worked_until),
  };
}
