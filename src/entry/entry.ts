export const FORMAT = '1';
export const SUMMARY_LIMIT = 200;
export const ENTRY_LIMIT_BYTES = 1024 * 1024;

export const ENTRY_TYPES = [
  'note',
  'hypothesis',
  'finding',
  'evidence',
  'decision',
  'rejection',
  'constraint',
  'correction',
  'supersede',
  'open',
  'rename',
  'redirect',
  'close',
  'reopen',
  'checkpoint',
  'handoff',
  'diary',
  'reflection',
  'rule',
  'mark',
  'forget',
] as const;
export type EntryType = (typeof ENTRY_TYPES)[number];

export const LINK_KINDS = [
  'corrects',
  'supersedes',
  'confirms',
  'drops',
  'retires',
  'resolves',
  'supports',
  'violates',
  'sources',
  'forgets',
] as const;
export type LinkKind = (typeof LINK_KINDS)[number];

export const EVIDENCE_STATES = ['observed', 'checked', 'claimed', 'contradicted', 'outdated'] as const;
export type EvidenceState = (typeof EVIDENCE_STATES)[number];

export interface Evidence {
  text: string;
  state: EvidenceState;
}

/** In written order. The first eight are Agent Journal's. */
export const TEXT_KEYS = [
  'date',
  'project',
  'summary',
  'cwd',
  'host',
  'user',
  'agent',
  'session_id',
  'type',
  'task',
  'branch',
  'commit',
  'repo',
  'session_name',
  'source',
  'status',
  'confidence',
  'strength',
  'outcome',
  'scope',
  'origin',
  // On a tombstone: what is left of its target's `origin` and `type`.
  'origin_hash',
  'forgotten_type',
] as const;

/** `resolves_keys` runs parallel to `resolves`, and pins each item by its text. */
export const LIST_KEYS = ['files', 'tags', ...LINK_KINDS, 'resolves_keys'] as const;

/** A frontmatter value as it is read: every scalar is a string. */
export type FieldValue = string | FieldValue[] | { [key: string]: FieldValue };

/** The frontmatter that Daybook knows. */
export type Fields = { [Key in Exclude<(typeof TEXT_KEYS)[number], 'type'>]?: string } & {
  [Key in (typeof LIST_KEYS)[number]]?: string[];
} & { type?: EntryType; evidence?: Evidence[] };

export interface Entry extends Fields {
  id: string;
  path: string;
  date: string;
  type: EntryType;
  summary: string;
  body: string;
  format?: string;
  /** All other frontmatter: the keys of one type of entry, and keys that Daybook does not know. */
  extra: Record<string, FieldValue>;
  /** The rest is derived from other entries' links. Each names the link that wins. */
  superseded_by?: string;
  corrected_by?: string;
  confirmed_by?: string;
  dropped_by?: string;
}

/** An entry as JSON shows it: all of its frontmatter at one level. */
export type EntryJson = Omit<Entry, 'extra'> & Record<string, unknown>;

export function entryToJson({ extra, id, body, path, ...fields }: Entry): EntryJson {
  const unknown = Object.entries(extra).filter(([key]) => !(key in fields) && !/^(id|\w+ed_by)$/.test(key));
  return { id, ...fields, ...Object.fromEntries(unknown), body, path };
}

export function isEntryType(text: string): text is EntryType {
  return (ENTRY_TYPES as readonly string[]).includes(text);
}

/** Whether no later entry has replaced or dropped it. A corrected entry stands, with its correction's text. */
export function isStanding(entry: Entry): boolean {
  return !entry.superseded_by && !entry.dropped_by;
}

/** Whether it is a guess that nobody has confirmed yet. */
export function isSuggestion(entry: Entry): boolean {
  return entry.status === 'suggested' && !entry.confirmed_by;
}

/** One of an entry's `extra` keys, when it holds text. */
export function extraText(entry: Entry, key: string): string | undefined {
  const value = entry.extra[key];
  return typeof value === 'string' ? value : undefined;
}
