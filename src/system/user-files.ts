import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { fileError } from './errors.ts';
import { makeFolder, readText } from './files.ts';

/** Replaces the text of a file that is the user's. Its mode, its owner and a symbolic link to it all stay. */
export function saveUserFile(path: string, text: string): void {
  try {
    makeFolder(dirname(path));
    writeFileAtomic.sync(path, text, readText(path) === undefined ? { mode: 0o600 } : {});
  } catch (error) {
    throw fileError(`write ${path}`, error);
  }
}
