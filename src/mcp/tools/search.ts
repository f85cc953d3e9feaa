import * as z from 'zod';
import { entryLine } from '../../entry/display.ts';
import { frame } from '../../entry/frame.ts';
import { describeFileChanges } from '../../journal/changed-files.ts';
import { listEntries } from '../../operations/list.ts';
import { extraPassage, type Found, hitToJson, search } from '../../operations/search.ts';
import { defineTool } from '../../operations/tool.ts';
import { findRepository } from '../../system/repository.ts';
import { oneLine } from '../../system/text.ts';
import { shortListing } from '../for-model.ts';
import { oneOrMore } from './fields.ts';

const text = z.string().optional();

export const searchTool = defineTool({
  name: 'search',
  title: 'Search the journal',
  description:
    'Look up earlier decisions, dead ends and work: before you choose an approach, when a problem looks familiar, or when asked about the past. Whole questions work. Best first; without a query, newest first.',
  isReadOnly: true,
  input: z.object({
    query: text,
    limit: z.number().optional().describe('Default 10.'),
    offset: z.number().optional(),
    project: oneOrMore.optional().describe('Default: this project. "*" is all.'),
    type: oneOrMore.optional(),
    date: text.describe('2026-01, 2026-01-11, today or yesterday.'),
    since: text.describe('A date, week, month, 7d or 12h.'),
    until: text,
    task: text,
    session: text,
    agent: text,
    host: text,
    user: text,
    branch: text,
    cwd: text,
    tag: oneOrMore.optional(),
    file: oneOrMore.optional(),
    all: z.boolean().optional(),
  }),
  async run(store, { query, limit = 10, project, ...filters }) {
    const options = { ...filters, limit, project: project ?? (findRepository(store.env.cwd) ? '.' : '*') };
    const hits: Found[] = query?.trim()
      ? await search(store, query, options)
      : (await listEntries(store, options)).reverse().map((entry) => ({ entry, passage: '' }));
    const entries = hits.map(hitToJson);
    if (entries.length === 0) {
      const note = `No entry matches.${options.project === '.' ? ' This project was searched; project "*" covers all.' : ''}`;
      return { text: note, data: { entries }, forModel: { note } };
    }
    const lines = hits.map((hit) => describeHit(hit, project === undefined ? undefined : hit.entry.project));
    return { text: frame(lines.join('\n')), data: { entries }, forModel: shortListing(entries) };
  },
});

function describeHit(hit: Found, project: string | undefined): string {
  const line = [entryLine(hit.entry), describeFileChanges(hit.changes), project && `(${oneLine(project)})`];
  return [`- ${line.filter(Boolean).join(' ')}`, extraPassage(hit)].filter(Boolean).join('\n  ');
}
