import { type DumpOptions, dump } from 'js-yaml';
import { type Fields, FORMAT, LIST_KEYS, TEXT_KEYS } from './entry.ts';

/** All that goes into an entry's file. */
export interface EntryContent extends Fields {
  summary: string;
  body?: string;
  /** Any JSON. Numbers and booleans are written bare, and read back as strings. */
  extra?: Record<string, unknown>;
}

const ONE_LINE: DumpOptions = { flowLevel: 0, lineWidth: -1, quoteStyle: 'double', noRefs: true, skipInvalid: true };
const ALWAYS_QUOTED = new Set(['summary', 'host', 'user']);
const KNOWN_KEYS = [...TEXT_KEYS, ...LIST_KEYS, 'evidence'] as const;
const RESERVED_KEYS = new Set<string>([...KNOWN_KEYS, 'format']);

/** The file of an entry: valid YAML with one line to a key, so that grep works on it, then the body. */
export function formatEntry(content: EntryContent): string {
  const extra = Object.entries(content.extra ?? {}).filter(([key]) => !RESERVED_KEYS.has(key));
  const lines = [...KNOWN_KEYS.map((key): [string, unknown] => [key, content[key]]), ...extra]
    .filter(([, value]) => value !== undefined && value !== null && (value as { length?: number }).length !== 0)
    .map(([key, value]) => `${RESERVED_KEYS.has(key) ? key : formatValue('', key)}: ${formatValue(key, value)}`);
  return `---\n${lines.join('\n')}\nformat: ${FORMAT}\n---\n\n${content.body ? `${content.body}\n` : ''}`;
}

function formatValue(key: string, value: unknown): string {
  if ((key === 'date' || key === 'confidence') && /^\d[\dTZ:.-]*$/.test(String(value))) return String(value);
  // Inside a list, js-yaml keeps any value on one line.
  return dump([value], { ...ONE_LINE, forceQuotes: ALWAYS_QUOTED.has(key) }).slice(1, -2);
}
