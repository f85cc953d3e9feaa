import { fstatSync, writeSync } from 'node:fs';
import { fileError, systemCode } from '../system/errors.ts';

export const STDOUT = 1;
export const STDERR = 2;
type Output = typeof STDOUT | typeof STDERR;

/** Writes at once and in order. `process.stdout` would load Node's streams and sockets, a tenth of a command's time. */
export function writeOutput(output: Output, text: string): void {
  if (isTerminalAt(output)) return void streamOf(output).write(text);
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(output, bytes, written);
    } catch (error) {
      const code = systemCode(error);
      if (output === STDERR && code !== 'EAGAIN') return;
      // A reader that has seen enough, as `head` does, is no error.
      if (code === 'EPIPE' || code === 'ECONNRESET') process.exit();
      if (code !== 'EAGAIN') throw fileError('write the output', error);
      // The pipe is full, and whoever made it has asked that writes do not wait.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

const terminals = new Map<Output, boolean>();

export function isTerminalAt(output: Output): boolean {
  if (!terminals.has(output))
    terminals.set(output, fstatSync(output).isCharacterDevice() && streamOf(output).isTTY === true);
  return terminals.get(output) === true;
}

function streamOf(output: Output): NodeJS.WriteStream {
  return output === STDOUT ? process.stdout : process.stderr;
}
