import { mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { PROGRAM, writeFiles } from '../../support/sandbox.ts';
import { DRIVERS, toolsOf } from './drivers.ts';
import { type Step, startModel } from './model.ts';
import { startProcess, survivors } from './processes.ts';

interface RunOptions {
  cwd?: string;
  env?: Record<string, string>;
  /** The session to go on with. In Claude Code the prompt may then be `/clear` or `/compact`. */
  resume?: string;
  /** Further arguments for the client. */
  args?: string[];
  /** A model of its own, for a session that runs beside another. */
  model?: Awaited<ReturnType<typeof startModel>>;
  trustHooks?: boolean;
}

/**
 * Puts `daybook` and the named real clients on the sandbox's PATH, pointed at a scripted model.
 *
 *     const { claude } = await setUpClients(box, ['claude']);
 *     box.ok(['install', 'claude', '--yes']);
 *     const { requests, sessionId } = await claude.run('Fix it', [claude.shell('npm test'), 'Fixed.']);
 *     expect(requests[0].text).toContain('…');
 */
export async function setUpClients(box, names = ['claude', 'codex']) {
  const model = await startModel();
  const bin = join(box.root, 'bin');
  mkdirSync(bin, { recursive: true });
  symlinkSync(PROGRAM, join(bin, 'daybook'));
  Object.assign(box.env, { PATH: `${bin}:${box.env.PATH}`, SHELL: '/bin/bash', TERM: 'xterm-256color' });
  // Codex runs commands in a login shell, whose system profile sets PATH anew.
  writeFiles(box.home, { '.profile': `export PATH='${box.env.PATH}'\n` });
  for (const name of names) {
    symlinkSync(realpathSync(DRIVERS[name].program), join(bin, name));
    Object.assign(box.env, DRIVERS[name].vars(model.url));
    DRIVERS[name].prepare?.(box, model.url);
  }
  return {
    model,
    ...Object.fromEntries(names.map((name) => [name, createClient(box, name, model)])),
    /** Like `box.run`, but the model can answer meanwhile. */
    daybook: (args, options = {}) => startProcess(box, [process.execPath, PROGRAM, ...args], options).done,
    /** Waits for detached work to end, and gives the processes that are still there. */
    survivors: (waitMs?: number) => survivors(box, waitMs),
  };
}

function createClient(box, name, sharedModel) {
  const driver = DRIVERS[name];

  /** Starts a headless session. `kill()` ends it and its children, as a crash would. */
  function start(prompt: string, steps: Step[] = [], { model = sharedModel, args = [], ...options }: RunOptions = {}) {
    const earlier = model.requests.length;
    model.script(...steps);
    const command = [name, ...driver.args(prompt, { ...options, args, url: model.url })];
    const child = startProcess(box, command, { ...options, env: { ...driver.vars(model.url), ...options.env } });
    const done = child.done.then((result) => ({
      ...result,
      sessionId: driver.sessionId(result.stdout),
      requests: model.requests.slice(earlier),
    }));
    return { pid: child.pid, done, kill: (signal?: string) => child.kill(signal).then(() => done) };
  }

  return {
    name,
    start,
    /** Runs a session to its end, and requires success. */
    async run(prompt: string, steps?: Step[], options?: RunOptions) {
      const result = await start(prompt, steps, options).done;
      if (result.code !== 0) throw new Error(`${name} exited with ${result.code}: ${result.stderr}${result.stdout}`);
      return result;
    },
    /** Any other command of the client's, such as `plugin list`. */
    command: (args: string[], options = {}) => startProcess(box, [name, ...args], options).done,
    ...toolsOf(name, box),
  };
}
