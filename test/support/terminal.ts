import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import which from 'which';

const TMUX = which.sync('tmux', { nothrow: true });
export const HAS_TERMINAL = TMUX !== null;

/** Runs a command in a real terminal, on a tmux server of the sandbox's own. The screen stays when the command ends. */
export function openTerminal(box, command: string[], { columns = 140, rows = 100, cwd = box.cwd } = {}) {
  const server = ['-u', '-f', '/dev/null', '-S', join(box.root, 'tmux')];
  const options = { env: { TERM: 'xterm-256color', ...box.env }, cwd, encoding: 'utf8' };
  const tmux = (...args) => execFileSync(TMUX, [...server, ...args], options);
  const stay = ['/bin/sh', '-c', '"$@"; echo "[exit $?]"; read -r _', 'sh'];
  tmux('new-session', '-d', '-x', String(columns), '-y', String(rows), ...stay, ...command);
  const close = () => void spawnSync(TMUX, [...server, 'kill-server']);
  onTestFinished(close);
  const screen = () => tmux('capture-pane', '-p', '-J');
  const waitFor = (text: string | RegExp) => expect.poll(screen, { timeout: 60_000, interval: 100 }).toMatch(text);
  const press = (...keys: string[]) => void tmux('send-keys', ...keys);
  return {
    screen,
    waitFor,
    press,
    close,
    async answer(question: string | RegExp, ...keys: string[]) {
      await waitFor(question);
      press(...keys);
    },
  };
}
