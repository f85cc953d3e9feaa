import * as z from 'zod';
import { entryLine } from '../../entry/display.ts';
import { type Entry, entryToJson } from '../../entry/entry.ts';
import { frame, RECORDS_NOTE } from '../../entry/frame.ts';
import { type Read, readAnything } from '../../operations/read.ts';
import { defineTool } from '../../operations/tool.ts';
import { sessionText } from '../../sessions/document.ts';
import { countOf } from '../../system/text.ts';

/** About what a client lets one tool result hold. */
const SESSION_BYTES = 30_000;

export const readTool = defineTool({
  name: 'read',
  title: 'Read entries',
  description:
    "Read whole entries, by the IDs that the brief, a search or a warning gave. A task's ID gives its full pack, and a session's ID or name its latest entries.",
  isReadOnly: true,
  input: z.object({ ids: z.array(z.string()).min(1) }),
  async run(store, { ids }) {
    const reads: Read[] = [];
    for (const id of ids) reads.push(await readAnything(store, id));
    const tasks = reads.filter((read) => read.kind === 'task');
    const sessions = reads.flatMap((read) => (read.kind === 'session' ? read.session : []));
    return {
      text: frame(reads.map(textOf).join('\n\n')),
      forModel: { note: RECORDS_NOTE },
      data: {
        entries: reads.flatMap(entriesOf),
        ...(tasks.length > 0 && { tasks }),
        ...(sessions.length > 0 && { sessions }),
      },
    };
  },
});

function textOf(read: Read): string {
  if (read.kind === 'task') return read.text;
  if (read.kind === 'entry') return `${entryLine(read.entry)}\n${read.joined ?? read.entry.body}`.trim();
  const shown = latestOf(read.entries);
  const left = read.entries.length - shown.length;
  const rest =
    left > 0
      ? `\n\n${countOf(left, 'earlier entry', 'earlier entries')} left out. Search with "session" has them.`
      : '';
  return sessionText(read.session, shown) + rest;
}

function entriesOf(read: Read): object[] {
  if (read.kind === 'entry') return [{ ...entryToJson(read.entry), ...(read.joined && { text: read.joined }) }];
  return read.kind === 'session' ? latestOf(read.entries).map(entryToJson) : [];
}

/** At least one, and each whole. */
function latestOf(entries: Entry[]): Entry[] {
  let bytes = 0;
  const tooOld = entries.findLastIndex((entry) => {
    bytes += Buffer.byteLength(JSON.stringify(entry));
    return bytes > SESSION_BYTES;
  });
  return entries.slice(Math.min(tooOld + 1, entries.length - 1));
}
