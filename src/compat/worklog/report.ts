import type { Entry } from '../../entry/entry.ts';
import { entryTimeMs } from '../../entry/id.ts';
import { resolveFilter } from '../../journal/filter.ts';
import { findOpenItems, type OpenItem } from '../../journal/open-items.ts';
import { groupBy } from '../../journal/project-groups.ts';
import { readJournal } from '../../journal/read.ts';
import { saveDocument } from '../../reports/document.ts';
import { createOutgoing } from '../../reports/outgoing.ts';
import { countOf, oneLine } from '../../system/text.ts';
import { localDay, localTime } from '../../system/time.ts';
import type { Host } from '../host.ts';
import { agentOf, titleOf } from './list.ts';

const EMOJI =
  /(?![©®™])\p{Extended_Pictographic}|\p{Emoji_Modifier}|\p{Regional_Indicator}|\ufe0f|\u200d(?=\p{Extended_Pictographic})/gu;
const NO_PROJECT = '(no project)';

export async function report(
  host: Host,
  flags: { since: string; until?: string; write?: boolean; quiet?: boolean },
): Promise<void> {
  const store = host.store();
  const { env } = store;
  const filter = resolveFilter(env, { since: flags.since, until: flags.until, type: 'checkpoint' });
  const { checkpoints, items } = await readJournal(store, (view) => ({
    checkpoints: view.find(filter),
    items: findOpenItems(view, filter),
  }));
  const outgoing = createOutgoing(store);
  const days = new Set([filter.sinceMs, filter.untilMs].map((timeMs) => localDay(timeMs ?? env.now())));
  const text = formatReport([...days], checkpoints, items, (stored) =>
    oneLine(outgoing.text(stored).replace(EMOJI, '')),
  );
  if (!flags.quiet) host.print(text);
  if (flags.write) host.print(saveDocument(env, { name: `${localDay(env.now())}.md`, text }));
}

function formatReport(
  days: string[],
  newestFirst: Entry[],
  items: OpenItem[],
  clean: (text: string) => string,
): string {
  const projects = groupBy(newestFirst, ({ project = NO_PROJECT }) => project).sort((a, b) => b.length - a.length);
  const contributors = new Set(newestFirst.map(agentOf)).size;
  const line = (entry: Entry): string => {
    const timeMs = entryTimeMs(entry);
    const when = days.length > 1 ? `${localDay(timeMs)} ${localTime(timeMs)}` : localTime(timeMs);
    return `- ${when} — ${clean(titleOf(entry))} (${clean(agentOf(entry) ?? 'agent')})`;
  };
  const open = items.map(({ text, project = NO_PROJECT }) => `- [ ] ${clean(text)} (${clean(project)})`);
  const blocks = [
    `# Worklog — ${days.join(' to ')}`,
    `${countOf(newestFirst.length, 'checkpoint')} in ${countOf(projects.length, 'project')}, by ${countOf(contributors, 'contributor')}.`,
    ...projects.map((entries) => `## ${clean(entries[0]?.project ?? NO_PROJECT)}\n\n${entries.map(line).join('\n')}`),
    ...(open.length > 0 ? [`## Still open\n\n${open.join('\n')}`] : []),
  ];
  return `${blocks.join('\n\n')}\n`;
}
