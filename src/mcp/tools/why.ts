import * as z from 'zod';
import { entryLine } from '../../entry/display.ts';
import { frame } from '../../entry/frame.ts';
import { defineTool } from '../../operations/tool.ts';
import { describeTie, reasonToJson, why } from '../../recall/why.ts';
import { oneLine } from '../../system/text.ts';
import { shortListing } from '../for-model.ts';

const SHOWN = 20;

export const whyTool = defineTool({
  name: 'why',
  title: 'Why this code is as it is',
  description:
    'The decisions, dead ends and checkpoints behind a file or one line of it. Use it before you undo code that looks odd.',
  isReadOnly: true,
  input: z.object({ file: z.string(), line: z.number().optional() }),
  async run(store, { file, line }) {
    const all = await why(store, file, line);
    const reasons = all.slice(0, SHOWN);
    const lines = reasons.map((reason) => `- ${entryLine(reason.entry)}\n  ${oneLine(describeTie(reason))}`);
    const more = all.length > SHOWN ? `${all.length - SHOWN} more: use search with \`file\`.` : '';
    if (more) lines.push(more);
    const text = lines.length > 0 ? frame(lines.join('\n')) : 'The journal has nothing on that file.';
    const entries = reasons.map(reasonToJson);
    return { text, data: { entries }, forModel: entries.length > 0 ? shortListing(entries, more) : { note: text } };
  },
});
