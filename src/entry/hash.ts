import { crypto } from '../system/slow-builtins.ts';
import { ID_ALPHABET } from './id.ts';

/** Twelve characters that stand for a text in stored entries, and so may never change: an `origin`, or an item. */
export function hashText(text: string): string {
  const bytes = crypto().createHash('sha256').update(text).digest().subarray(0, 12);
  return Array.from(bytes, (byte) => ID_ALPHABET[byte % ID_ALPHABET.length]).join('');
}
