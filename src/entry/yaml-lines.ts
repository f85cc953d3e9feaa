import type { FieldValue } from './entry.ts';

const PRINTABLE = String.raw`[^"\\\0-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]`;
const WORD = String.raw`[\w~/](?:[\w~/.@+#-]|:(?=\w))*`;
const LINE = new RegExp(String.raw`^([a-z][a-z_]*): (?:(${WORD})|"(${PRINTABLE}*)"|\[(${WORD}(?:, ${WORD})*)\])$`);

/**
 * Frontmatter in which every line is a bare word, a string without escapes or a list of bare words, as in nearly every
 * entry. Undefined for any other. The YAML library gives the same, but would be most of the time of building an index.
 */
export function readSimpleYaml(head: string): Record<string, FieldValue> | undefined {
  const fields: Record<string, FieldValue> = {};
  for (const line of head.split('\n')) {
    const [, key, word, quoted, list] = LINE.exec(line) ?? [];
    if (key === undefined || key in fields) return undefined;
    fields[key] = word ?? quoted ?? list?.split(', ') ?? '';
  }
  return fields;
}
