import { printable } from '../system/text.ts';
import { isTerminalAt, STDERR, STDOUT, writeOutput } from './output.ts';

const PROGRESS_AFTER_MS = 500;
const BAR_WIDTH = 24;

/** Prints a result. Users' text cannot steer the terminal through it. */
export function print(text: string): void {
  printStyled(printable(text));
}

/** Prints text that `style` has made, and so is already printable. */
export function printStyled(text: string): void {
  if (text !== '') writeOutput(STDOUT, text.endsWith('\n') ? text : `${text}\n`);
}

export function printJson(value: unknown): void {
  printStyled(toJson(value, 2));
}

/** JSON with no raw control character in it, also those that JSON itself allows. */
export function toJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(
    /[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Prints `value` with `--json`, and otherwise what `asText` gives. */
export function printResult(options: { json?: boolean }, value: unknown, asText: () => string): void {
  if (options.json) printJson(value);
  else print(asText());
}

/** Says something that is not the result. */
export function note(text: string | undefined): void {
  if (text) writeOutput(STDERR, `${printable(text)}\n`);
}

export function isTerminal(): boolean {
  return isTerminalAt(STDOUT);
}

/** Whether a person is there to answer a question. */
export function canAsk(): boolean {
  return isTerminal() && process.stdin.isTTY === true;
}

const CODES = { plain: 0, bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };
export type Style = keyof typeof CODES;

/** Printable text, in colour on a terminal unless NO_COLOR is set. */
export function style(name: Style, text: string): string {
  const hasColour = isTerminal() && !process.env.NO_COLOR && process.env.TERM !== 'dumb' && name !== 'plain';
  return hasColour ? `\x1b[${CODES[name]}m${printable(text)}\x1b[0m` : printable(text);
}

let progress: { label: string; startedMs: number; shownMs?: number } | undefined;

/** A bar on stderr for work that turns out to be long. Off a terminal it is a line every few seconds. */
export function showProgress(label: string, done: number, total: number): void {
  const nowMs = Date.now();
  if (progress?.label !== label) progress = { label, startedMs: nowMs };
  const isTTY = isTerminalAt(STDERR);
  if (done >= total) {
    if (isTTY && progress.shownMs) writeOutput(STDERR, '\r\x1b[K');
    progress = undefined;
    return;
  }
  if (nowMs - progress.startedMs < PROGRESS_AFTER_MS || nowMs - (progress.shownMs ?? -1e9) < (isTTY ? 100 : 5000))
    return;
  progress.shownMs = nowMs;
  const bar = '█'.repeat(Math.floor((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, '░');
  const percent = `${Math.floor((100 * done) / total)}%`;
  writeOutput(STDERR, isTTY ? `\r\x1b[K${label} ${bar} ${percent}` : `${label}: ${percent}\n`);
}
