import { SUMMARY_LIMIT } from '../entry/entry.ts';
import { redactText } from '../journal/redaction/redact.ts';
import type { Store } from '../journal/store.ts';
import { clip, oneLine } from '../system/text.ts';
import { NO_TEXT, type Text } from './entry-text.ts';

/** A title of any length and a body, as an entry can hold them: what the summary has no room for opens the body. */
export function fitSummary(store: Store, title: string, body = ''): Text {
  const line = title.trim();
  if (clip(line, SUMMARY_LIMIT) === line && !/[\r\n]/.test(line)) return { summary: line || NO_TEXT, body };
  // Redacted before it is cut, because half of a secret is no longer recognised.
  const summary = clip(oneLine(redactText(store, title)), SUMMARY_LIMIT);
  return { summary, body: body.includes(line) ? body : `${line}\n\n${body}`.trimEnd() };
}
