import { ENTRY_LIMIT_BYTES, SUMMARY_LIMIT } from '../entry/entry.ts';
import { withoutInjectedText } from '../entry/frame.ts';
import { attribute } from '../journal/attribution.ts';
import { redactText } from '../journal/redaction/redact.ts';
import type { Store } from '../journal/store.ts';
import { writeEntry } from '../journal/write.ts';
import { sessionState } from '../system/state.ts';
import { clip, clipBytes, fingerprint } from '../system/text.ts';
import { sentences } from './prose.ts';

const BODY_BYTES = ENTRY_LIMIT_BYTES / 2;

/** Keeps the summary that a client wrote at compaction as a `diary` entry. The same one is not kept twice. */
export async function keepCompactionSummary(store: Store, handedOver: string): Promise<void> {
  const text = summaryPart(withoutInjectedText(handedOver));
  const lastKept = sessionState<string>(store.env, store.caller.sessionId ?? '', 'diary');
  if (text === '' || lastKept.read() === fingerprint(text)) return;
  const body = clipBytes(redactText(store, text), BODY_BYTES);
  const opening = sentences(body).find((sentence) => !sentence.endsWith(':'));
  await writeEntry(store, {
    ...attribute(store, { tags: ['compaction'] }),
    type: 'diary',
    summary: clip(opening ?? 'The session up to its compaction', SUMMARY_LIMIT),
    body,
  });
  lastKept.write(fingerprint(text));
}

/** Claude Code hands over the model's whole answer: a draft in `<analysis>`, then the text in `<summary>`. */
function summaryPart(answer: string): string {
  return answer
    .trim()
    .replace(/^<analysis>[\s\S]*?<\/analysis>\s*/, '')
    .replace(/^<summary>|<\/summary>$/g, '')
    .trim();
}
