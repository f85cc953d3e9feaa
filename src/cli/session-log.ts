import { entryToJson } from '../entry/entry.ts';
import type { SessionLog } from '../operations/sessions.ts';
import { sessionDocument, sessionText } from '../sessions/document.ts';
import type { JsonFlag } from './options.ts';
import { printResult } from './terminal.ts';

export function printSession(flags: JsonFlag & { markdown?: boolean }, { session, entries }: SessionLog): void {
  const asText = flags.markdown ? sessionDocument : sessionText;
  printResult(flags, { ...session, entries: entries.map(entryToJson) }, () => asText(session, entries));
}
