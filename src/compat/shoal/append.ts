import { untitled } from '../../importers/entry-text.ts';
import { fitSummary } from '../../importers/fit-summary.ts';
import type { Store } from '../../journal/store.ts';
import { redactionNotice } from '../../journal/write.ts';
import { appendToSession } from '../../operations/change-session.ts';

/** Gives the sentence that names the new file. */
export async function append(store: Store, session: string, text: string, source: string): Promise<string> {
  const { summary, body } = untitled(text.trim());
  const written = await appendToSession(store, session, { ...fitSummary(store, summary, body), source });
  for (const notice of [...written.notices, redactionNotice(written)]) if (notice) store.env.warn(notice);
  return `Journal entry appended to ${written.entry.path}`;
}
