import { type Entry, extraText, isSuggestion } from '../../entry/entry.ts';
import { inFolder } from '../../journal/attribution.ts';
import { indexBy } from '../../journal/project-groups.ts';
import { readJournal } from '../../journal/read.ts';
import type { View } from '../../journal/view.ts';
import { DaybookError } from '../../system/errors.ts';
import { asObject } from '../../system/json.ts';
import { listTasks } from '../../tasks/task.ts';
import type { Host } from '../host.ts';
import { eventId, eventsOf, eventType, projectHere, textOf, timestampOf, titleOf } from './events.ts';

/** Task Journal's author and source for each of Daybook's ways in. */
const WRITERS: Record<string, [author: string, source: string]> = {
  cli: ['user', 'cli'],
  mcp: ['agent', 'chat'],
  hook: ['hook', 'hook'],
  classifier: ['classifier', 'hook'],
  backfill: ['agent', 'cli'],
};

export async function exportEvents(
  host: Host,
  flags: { format: string; task?: string; project?: string },
): Promise<void> {
  if (flags.format !== 'md' && flags.format !== 'json') {
    throw new DaybookError('invalid', `There is no format "${flags.format}".`, 'Use md or json.');
  }
  const store = inFolder(host.store(), flags.project);
  const filter = { projects: [projectHere(store.env)], task: flags.task };
  const { json, tasks, events } = await readJournal(store, (view) => {
    const found = [...eventsOf(view, filter)].reverse();
    return {
      events: found,
      tasks: listTasks(view, filter),
      json: flags.format === 'json' && found.map((entry) => toEvent(view, entry)),
    };
  });
  if (events.length === 0)
    throw new DaybookError('not-found', 'There is nothing to export.', 'Check --task and --project.');
  if (json) return host.printJson(json, 2);
  const timelines = indexBy(events, ({ task = '' }) => task);
  const sections = tasks
    .sort((a, b) => (a.id < b.id ? -1 : 1))
    .map(({ id, title, status, created }) => {
      const timeline = timelines.get(id) ?? [];
      const lines = timeline.map((entry) => `- **[${timestampOf(entry)}] ${eventType(entry)}**: ${textOf(entry)}`);
      const createdAt = timeline[0] ? timestampOf(timeline[0]) : created;
      return `## [${id}] ${title}\n**Status**: ${status}\n**Created**: ${createdAt}\n\n### Timeline\n${lines.join('\n')}`;
    });
  host.print(['# Task Journal Export', ...sections].join('\n\n'));
}

function toEvent(view: View, entry: Entry): object {
  const [author = null, source = null] = WRITERS[entry.source ?? ''] ?? [];
  const link = (kind: 'corrects' | 'supersedes'): string | undefined => {
    // The links that order a task's closes and reopens are Daybook's own.
    const target = view
      .find({ ids: entry[kind] ?? [], includeHidden: true })
      .find(({ type }) => !/^(close|reopen|rename)$/.test(type));
    return extraText(entry, `${kind}_event`) ?? (target && eventId(target));
  };
  return {
    event_id: eventId(entry),
    schema_version: '1.0',
    task_id: entry.task,
    type: eventType(entry),
    timestamp: timestampOf(entry),
    author: extraText(entry, 'author') ?? author,
    source: extraText(entry, 'event_source') ?? source,
    confidence: entry.confidence === undefined ? undefined : Number(entry.confidence),
    evidence_strength: entry.strength,
    text: textOf(entry),
    refs: entry.extra.refs ?? { files: entry.files },
    corrects: link('corrects'),
    supersedes: link('supersedes'),
    status: isSuggestion(entry) ? 'suggested' : 'confirmed',
    meta: { ...asObject(entry.extra.meta), title: titleOf(entry) },
  };
}
