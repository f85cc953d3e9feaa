import type { Entry } from '../../entry/entry.ts';
import { isObject, parseJson } from '../../system/json.ts';
import { SqliteFault } from '../../system/sqlite.ts';

/** The index keeps each entry parsed, so that a query loads no YAML reader. */
export function encodeEntry(entry: Entry): string {
  return JSON.stringify(entry);
}

export function decodeEntry(json: string): Entry {
  const entry = parseJson(json);
  if (!isObject(entry)) throw new SqliteFault('a stored entry is malformed');
  return entry as unknown as Entry;
}
