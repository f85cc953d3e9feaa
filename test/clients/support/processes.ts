import { spawn } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';

/** Starts a program of the sandbox's PATH, in a process group of its own, without blocking the scripted model. */
export function startProcess(box, [command, ...args], { cwd = box.cwd, env = {}, input = undefined } = {}) {
  const stdio = [input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe'];
  const child = spawn(command, args, { cwd, env: { ...box.env, PWD: cwd, ...env }, stdio, detached: true });
  child.stdin?.end(input);
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  let hasEnded = false;
  const done = new Promise((resolve, reject) => {
    child.on('error', reject).on('close', (code) => {
      hasEnded = true;
      resolve({ code, ...output });
    });
  });
  const kill = (signal = 'SIGKILL') => {
    if (!hasEnded) process.kill(-child.pid, signal);
    return done;
  };
  onTestFinished(() => kill());
  return { pid: child.pid, done, kill };
}

/** Waits for the processes that work inside the sandbox to end, and gives the command lines of those that do not. */
export async function survivors(box, waitMs = 15_000) {
  for (const deadline = Date.now() + waitMs; ; await sleep(100)) {
    const left = (existsSync('/proc') ? readdirSync('/proc') : []).flatMap((pid) => commandInside(box.root, pid) ?? []);
    if (left.length === 0 || Date.now() > deadline) return left;
  }
}

function commandInside(folder, pid) {
  try {
    if (!readlinkSync(`/proc/${pid}/cwd`).startsWith(folder)) return undefined;
    return readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ');
  } catch {
    return undefined;
  }
}
