import * as z from 'zod';
import { resume } from '../../operations/resume.ts';
import { defineTool } from '../../operations/tool.ts';
import { PACK_MODES } from '../../tasks/pack.ts';

export const resumeTool = defineTool({
  name: 'resume',
  title: 'Resume work',
  description:
    "Pick work up where it stopped. With a task: its goal, decisions, dead ends and open items, and what you record then belongs to it. With a session: its handoff. With neither: this project's open tasks and recent work.",
  isReadOnly: true,
  input: z.object({
    task: z.string().optional().describe('Such as t-x9rz1f.'),
    session: z
      .string()
      .optional()
      .describe('An ID, a name, or "latest" for the last other session here, even one that was killed.'),
    mode: z.enum(PACK_MODES).optional().describe('compact is 2 KB, full 10 KB, pr a pull request description.'),
  }),
  async run(store, input) {
    const resumed = await resume(store, { ...input, isFramed: true });
    return { text: resumed.text, data: resumed };
  },
});
