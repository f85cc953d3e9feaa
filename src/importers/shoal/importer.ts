import { statSync } from 'node:fs';
import type { Fields } from '../../entry/entry.ts';
import type { Environment } from '../../system/environment.ts';
import { readLabels } from '../blocks.ts';
import { dataPlaces } from '../data-home.ts';
import { untitled } from '../fit-summary.ts';
import { describeFolder } from '../folders.ts';
import type { Importer, SourceRecord } from '../importer.ts';
import { inFileOrder, namedByTime } from '../record-times.ts';
import { child, type Source, type SourceFile, stemOf } from '../source.ts';
import { type JournalEntry, type JournalFile, readJournalFile } from './journal-file.ts';

const MARKDOWN = /\.md$/i;

interface Session {
  id: string;
  fields: Fields;
  lastMs?: number;
  name(time: Date): string;
  /** The entries of its archive, which its live journal may repeat. */
  archived: Set<string>;
  /** The archive, unless there is a live journal too. */
  endedIn?: SourceFile;
}

export const shoal: Importer = {
  title: 'Shoal',
  layout: 'a Markdown file for each session',
  usualPlaces: ({ env }) => dataPlaces(env, 'shoal/journals'),
  findRoot: (folder) => child(folder, 'journals') ?? folder,
  read(source, { env }) {
    const sessions = new Map<string, Session>();
    for (const file of source.files(child(source.root, 'archive'), MARKDOWN)) readSession(env, sessions, file, true);
    for (const file of source.files(source.root, MARKDOWN, /^(archive|handoffs)$/i))
      readSession(env, sessions, file, false);
    for (const session of sessions.values()) session.endedIn?.add(1, archiveMark(session));
    readHandoffs(source, sessions);
  },
};

function readSession(env: Environment, sessions: Map<string, Session>, file: SourceFile, isArchive: boolean): void {
  const { frontmatter, entries } = readJournalFile(file);
  const id = stemOf(file.path);
  if (entries.length === 0 && frontmatter.title === undefined) return;
  const session = sessions.get(id) ?? {
    id,
    fields: { session_id: id },
    name: namedByTime(`shoal/${id}`),
    archived: new Set(),
  };
  sessions.set(id, session);
  const { fields, others } = sessionFields(env, frontmatter);
  if (Object.keys(frontmatter).length > 0) session.fields = { ...fields, session_id: id };
  session.endedIn = isArchive ? file : undefined;
  if (entries.length === 0)
    file.add(1, mark(session, 'name', new Date(Date.parse(frontmatter.created ?? '') || 0), others));

  const order = inFileOrder();
  for (const [index, entry] of entries.entries()) {
    const key = JSON.stringify(contentOf(entry));
    if (isArchive) session.archived.add(key);
    else if (session.archived.has(key)) continue;
    const time = order(entry.time);
    session.lastMs = Math.max(session.lastMs ?? 0, time.getTime());
    file.add(entry.line, {
      origin: session.name(entry.time),
      content: contentOf(entry),
      draft: {
        ...session.fields,
        ...untitled(entry.content),
        time,
        source: entry.source || 'import',
        extra: { ...(index === 0 && others), timestamp: entry.timestamp },
      },
    });
  }
}

function contentOf({ time, source, content }: JournalEntry): unknown {
  return [time.getTime(), source, content];
}

/** The frontmatter as Daybook's fields, which every entry gets, and the rest, which the first one keeps. */
function sessionFields(env: Environment, frontmatter: JournalFile['frontmatter']): { fields: Fields; others: object } {
  const { session_id: _id, title, tool, branch, hostname, tags, ...others } = frontmatter;
  const items = (list = ''): string[] =>
    list
      .replace(/^\[|\]$/g, '')
      .split(',')
      .flatMap((item) => item.trim() || []);
  const fields = {
    ...describeFolder(env, others.git_root ?? others.worktree).fields,
    ...(others.worktree && { cwd: describeFolder(env, others.worktree).fields.cwd }),
    session_name: title ?? items(others.aliases)[0],
    agent: tool,
    branch,
    host: hostname,
    tags: items(tags),
  };
  return { fields, others: { ...others, aliases: items(others.aliases) } };
}

function archiveMark(session: Session): SourceRecord {
  return mark(session, 'archive', new Date((session.lastMs ?? 0) + 1), { archived: true });
}

function mark({ id, fields }: Session, subject: string, time: Date, extra: object): SourceRecord {
  const { session_id, session_name, project, repo } = fields;
  return {
    origin: `shoal/${id}/${subject}`,
    kind: 'bookkeeping',
    content: subject,
    draft: {
      time,
      type: 'mark',
      summary: '',
      session_id,
      project,
      repo,
      ...(subject === 'name' && { session_name }),
      extra: { ...extra },
    },
  };
}

function readHandoffs(source: Source, sessions: Map<string, Session>): void {
  for (const file of source.files(child(source.root, 'handoffs'), MARKDOWN)) {
    const text = file.text.trim();
    const name = /^# Handoff:(.*)/im.exec(text)?.[1]?.trim();
    const id = stemOf(file.path);
    const session = sessions.get(id);
    if (text === '' || (name === undefined && session === undefined)) {
      file.ignore();
      continue;
    }
    const { tool, branch } = readLabels(text.split('\n'));
    const fields = { session_id: id, session_name: name, agent: tool, branch: branch === '-' ? undefined : branch };
    const time = new Date(handoffTimeMs(text) ?? session?.lastMs ?? Math.floor(statSync(file.path).mtimeMs));
    const draft = {
      ...fields,
      ...(session?.fields.session_name && session.fields),
      time,
      type: 'handoff',
      summary: `Handoff: ${name ?? id}`,
      body: text,
    } as const;
    file.parse(1, text, () => file.add(1, { origin: `shoal/${id}/handoff`, kind: 'handoff', content: text, draft }));
  }
}

/** A handoff has no date, and a copied file has lost its own. It was made no sooner than the last minute that it names. */
function handoffTimeMs(text: string): number | undefined {
  const minutes = Array.from(text.matchAll(/^(?:### |- (?:\*\*Last active\*\*: )?)(\d{4}-\d\d-\d\d) (\d\d:\d\d)/gim));
  const times = minutes.map(([, day, clock]) => Date.parse(`${day}T${clock}:59.999Z`)).filter(Number.isFinite);
  return times.sort((a, b) => a - b).at(-1);
}
