import type { View } from '../journal/view.ts';
import { clip, oneLine } from '../system/text.ts';

const LARGE_BYTES = 1_000_000;

/** What to tell the writer or reader of a session that has grown past 1 MB. Nothing is ever refused for it. */
export function sizeWarning(view: View, sessionId: string): string | undefined {
  // A file's stamp starts with its size.
  const sql = 'SELECT total(CAST(stamp AS INTEGER)) AS bytes FROM entries JOIN files USING (n) WHERE session = ?';
  const bytes = view.db.get<{ bytes: number }>(sql, sessionId)?.bytes ?? 0;
  if (bytes <= LARGE_BYTES) return undefined;
  const size = (bytes / LARGE_BYTES).toFixed(1);
  return `Session ${clip(oneLine(sessionId), 80)} has grown to ${size} MB, past 1 MB. Read it with a limit or by its handoff, or start another.`;
}
