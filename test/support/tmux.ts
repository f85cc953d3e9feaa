import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import which from 'which';

const TMUX = which.sync('tmux', { nothrow: true });
const PATIENCE = { timeout: 30_000, interval: 50 };

/** A test in a real terminal. Without tmux it is skipped, unless DAYBOOK_TEST_REQUIRE_ALL makes that a failure. */
export const terminalTest = test.skipIf(!TMUX && process.env.DAYBOOK_TEST_REQUIRE_ALL !== '1');

/** A shell in a tmux server of the sandbox's own, which ends with the test. */
export function openTerminal(box, { columns = 80, rows = 24, env = {} } = {}) {
  if (!TMUX) throw new Error('These tests need tmux.');
  const server = ['-S', join(box.root, 'tmux'), '-u', '-f', '/dev/null'];
  const options = { cwd: box.cwd, env: { ...box.env, PS1: '$ ', HISTFILE: '', ...env }, encoding: 'utf8' } as const;
  const tmux = (...args) => execFileSync(TMUX, [...server, ...args.map(String)], options);
  tmux('set', '-g', 'status', 'off', ';', 'new-session', '-d', '-x', columns, '-y', rows, 'bash', '--norc');
  onTestFinished(() => void spawnSync(TMUX, [...server, 'kill-server'], options));

  const screen = (...flags) => tmux('capture-pane', '-p', ...flags);
  return {
    screen,
    /** Keys by tmux's names, all at once. */
    press: (...keys) => tmux('send-keys', ...keys),
    type: (text) => tmux('send-keys', '-l', text),
    run: (command) => tmux('send-keys', '-l', `${command}\r`),
    resize: (x, y) => tmux('resize-window', '-x', x, '-y', y),
    /** One of tmux's formats, such as `#{alternate_on}`. */
    ask: (format) => tmux('display-message', '-p', format).trim(),
    /** Waits until the screen shows all of these, and gives it. */
    async shows(...parts) {
      let seen = '';
      const missing = () => {
        seen = screen();
        return parts.some((part) => (part instanceof RegExp ? !part.test(seen) : !seen.includes(part))) && seen;
      };
      await expect.poll(missing, { ...PATIENCE, message: `Waiting for ${parts.join(', ')}` }).toBe(false);
      return seen;
    },
  };
}
