import { SUMMARY_LIMIT } from '../entry/entry.ts';
import { redactText } from '../journal/redaction/redact.ts';
import type { Store } from '../journal/store.ts';
import { clip, oneLine } from '../system/text.ts';

export const NO_TEXT = '(no text)';

interface Text {
  summary: string;
  body: string;
}

/** A title of any length and a body, as an entry can hold them: what the summary has no room for opens the body. */
export function fitSummary(store: Store, title: string, body = ''): Text {
  const line = oneLine(title);
  const isWhole = clip(line, SUMMARY_LIMIT) === line && !/[\r\n]/.test(title.trim());
  if (isWhole) return { summary: line || NO_TEXT, body };
  // Redacted before it is cut, because half of a secret is no longer recognised.
  const summary = clip(oneLine(redactText(store, title)), SUMMARY_LIMIT);
  return { summary, body: body.includes(title.trim()) ? body : `${title.trim()}\n\n${body}`.trimEnd() };
}

/** Text that has no title: its first line serves as one, and the body holds all of it unless that line does. */
export function untitled(text: string): Text {
  const summary = /[^\s#].*/.exec(text)?.[0].trim() ?? '';
  return { summary, body: oneLine(summary) === text ? '' : text };
}

/** The reverse: an entry as one text, which has its summary only once. */
export function wholeText({ summary, body }: Text): string {
  if (summary === NO_TEXT) return body;
  return oneLine(untitled(body).summary).startsWith(summary.replace(/…$/, ''))
    ? body
    : `${summary}\n\n${body}`.trimEnd();
}
