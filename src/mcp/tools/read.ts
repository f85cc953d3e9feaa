import * as z from 'zod';
import { entryLine } from '../../entry/display.ts';
import { entryToJson } from '../../entry/entry.ts';
import { frame } from '../../entry/frame.ts';
import { readEntries } from '../../operations/read.ts';
import { defineTool } from '../../operations/tool.ts';

export const readTool = defineTool({
  name: 'read',
  title: 'Read entries',
  description: 'Read whole entries, by the IDs that the brief, a search or a warning gave.',
  isReadOnly: true,
  input: z.object({ ids: z.array(z.string()).min(1) }),
  async run(store, { ids }) {
    const entries = await readEntries(store, ids);
    const texts = entries.map((entry) => `${entryLine(entry)}\n${entry.body}`.trim());
    return { text: frame(texts.join('\n\n')), data: { entries: entries.map(entryToJson) } };
  },
});
