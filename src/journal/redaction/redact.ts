import { spawnSync } from 'node:child_process';
import { LINK_KINDS } from '../../entry/entry.ts';
import { DaybookError } from '../../system/errors.ts';
import { isObject } from '../../system/json.ts';
import { expandPath } from '../../system/places.ts';
import type { Store } from '../store.ts';
import { redactPatterns } from './patterns.ts';
import { redactWithSecretlint } from './secretlint.ts';
import { REDACTED } from './values.ts';

const REDACTOR_TIMEOUT_MS = 5000;

/** Fields that Daybook itself computes, and that would lose their meaning if a redactor changed them. */
const STRUCTURAL = new Set<string>([
  ...LINK_KINDS,
  'date',
  'type',
  'state',
  'resolves_keys',
  'origin_hash',
  'forgotten_type',
]);

type Redacting = Pick<Store, 'env' | 'config'>;

/** The text without the secrets that the built-in rules, and then the user's own redactor, find in it. */
export function redactText({ env, config }: Redacting, text: string): string {
  const clean = redactWithSecretlint(redactPatterns(text));
  return config.redactor === '' || clean === '' ? clean : runRedactor({ env, config }, clean);
}

/** Redacts every string in an entry's fields, at any depth, and names the fields that changed. */
export function redactFields<T extends object>(store: Redacting, fields: T): { fields: T; redacted: string[] } {
  const redacted = new Set<string>();
  const visit = (value: unknown, key: string, field: string): unknown => {
    if (Array.isArray(value)) return value.map((item) => visit(item, key, field));
    if (isObject(value)) {
      const nameOf = (inner: string): string => (field === '' || field === 'extra' ? inner : field);
      return Object.fromEntries(
        Object.entries(value).map(([inner, item]) => [inner, visit(item, inner, nameOf(inner))]),
      );
    }
    if (
      typeof value !== 'string' ||
      (STRUCTURAL.has(key) && /^[\w:#.-]*$/.test(value) && redactPatterns(value) === value)
    )
      return value;
    const clean = isNamedAsSecret(key, value) ? REDACTED : redactText(store, value.toWellFormed());
    if (clean !== value.toWellFormed()) redacted.add(field);
    return clean;
  };
  return { fields: visit(fields, '', '') as T, redacted: [...redacted] };
}

/** A field such as `password`, from a record that was imported, holds a secret whatever its value looks like. */
function isNamedAsSecret(key: string, value: string): boolean {
  const assignment = `${key}="x1"`;
  return value !== '' && /pass|pwd|secret|token|key|credential/i.test(key) && redactPatterns(assignment) !== assignment;
}

function runRedactor({ env, config }: Redacting, text: string): string {
  const program = /[/\\]/.test(config.redactor) ? expandPath(env, config.redactor, env.home) : config.redactor;
  const { status, stdout, error } = spawnSync(program, {
    input: text,
    env: env.vars,
    encoding: 'utf8',
    timeout: REDACTOR_TIMEOUT_MS,
    killSignal: 'SIGKILL',
    maxBuffer: 64 * 1024 * 1024,
  });
  // Line tools end their output with a line end that the text did not have.
  if (status === 0 && stdout !== '') return text.endsWith('\n') ? stdout : stdout.replace(/\r?\n$/, '');
  const cause =
    status === 0
      ? 'printed nothing'
      : status === null
        ? `did not run to its end (${error?.message})`
        : `exited with ${status}`;
  throw new DaybookError(
    'failed',
    `The redactor ${config.redactor} ${cause}, so the text was not stored.`,
    'Mend that program, or run `daybook config unset redactor`.',
  );
}
