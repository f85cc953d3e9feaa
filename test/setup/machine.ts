import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { createSandbox, readFiles, writeFiles } from '../support/sandbox.ts';

/** A sandbox whose PATH holds only git, so that no agent of the real machine is found. */
export function createMachine(files = {}, options = {}) {
  const box = createSandbox(options);
  const bin = join(box.root, 'bin');
  mkdirSync(bin);
  symlinkSync(which.sync('git'), join(bin, 'git'));
  box.env.PATH = bin;
  writeFiles(box.home, files);
  const read = (name) => readFileSync(join(box.home, name), 'utf8');
  return Object.assign(box, {
    bin,
    read,
    readJson: (name) => JSON.parse(read(name)),
    /** All but Daybook's state and cache. */
    userFiles: () =>
      Object.fromEntries(Object.entries(readFiles(box.home)).filter(([name]) => !/^\.(cache|local\/state)/.test(name))),
  });
}

export const hook = (command) => ({ hooks: [{ type: 'command', command }] });
