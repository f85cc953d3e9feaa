import { lstatSync } from 'node:fs';
import { readExactly } from '../system/user-files.ts';
import type { Change } from './change.ts';

/** Stands in a comment in every file that is Daybook's alone. One without it is somebody else's, and is left alone. */
export const OWN_MARK = 'Written by `daybook install`';

/** A whole file of Daybook's: a skill, a script. */
export interface OwnFile {
  path: string;
  text: string;
  purpose: string;
  isProgram?: boolean;
}

export function planWriting({ path, text, purpose, isProgram }: OwnFile): Change {
  return { path, before: readExactly(path), after: text, purposes: [purpose], isProgram };
}

export function planDeleting({ path, purpose }: OwnFile): Change {
  return { path, before: readExactly(path), purposes: [purpose] };
}

export function belongsToAnother(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined && !readExactly(path)?.includes(OWN_MARK);
  } catch {
    // Daybook's files are readable text.
    return true;
  }
}
