import { hashText } from '../entry/hash.ts';
import { readJournal } from '../journal/read.ts';
import { redactFields } from '../journal/redaction/redact.ts';
import { isExcluded, type Store } from '../journal/store.ts';
import type { View } from '../journal/view.ts';
import { originId } from '../journal/write.ts';
import { isObject } from '../system/json.ts';
import { entryContent } from './agent-journal.ts';
import type { SourceRecord } from './importer.ts';
import type { Position } from './source.ts';

export const CONFLICT_CHOICES = ['skip', 'replace', 'rename', 'merge'] as const;
export type OnConflict = (typeof CONFLICT_CHOICES)[number];

export interface Step {
  record: SourceRecord & Position;
  /** `changed` is a record that differs from its entry, and is not to be written. */
  action: 'write' | 'existing' | 'changed' | 'excluded';
  /** The entry that stands, or will stand, for the record. */
  id: string;
  replaces?: string[];
}

/** An entry, or a tombstone, that stands for a record. */
interface Version {
  id: string;
  project: string | null;
  digest: string | null;
  isForgotten: number;
}

/** Decides what becomes of each record. It writes nothing. */
export function planImport(store: Store, records: Step['record'][], onConflict: OnConflict): Promise<Step[]> {
  return readJournal(store, (view) =>
    records.map((record, done) => {
      store.env.progress('Comparing with the journal', done + 1, records.length);
      return planStep(store, view, record, onConflict);
    }),
  );
}

/** Stands for a record's content in its entry. It is taken after redaction, so it tells nothing about a secret. */
export function digestOf(store: Store, content: unknown): string {
  const inOrder = (_: string, value: unknown): unknown =>
    isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  return hashText(JSON.stringify(redactFields(store, { content }).fields, inOrder));
}

function planStep(store: Store, view: View, record: Step['record'], onConflict: OnConflict): Step {
  const { origin, draft } = record;
  const id = draft.id ?? originId(draft.time, origin);
  const versions = findVersions(view, origin, id);
  if (versions.length === 0) return { record, id, action: isExcluded(store, draft) ? 'excluded' : 'write' };
  if (versions.some(({ isForgotten }) => isForgotten)) return { record, id, action: 'existing' };

  const digest = digestOf(store, record.content);
  const isSame = (version: Version): boolean =>
    (version.digest ?? digestOfCopy(store, view, version.id)) === digest &&
    !record.outdates?.({ project: version.project ?? undefined });
  const isReplaced = (version: Version): boolean =>
    versions.length > 1 &&
    view.linkedFrom(version.id, 'supersedes').some((by) => versions.some((each) => each.id === by));
  const standing = versions.filter((version) => !isReplaced(version));
  const same = (onConflict === 'replace' ? standing : versions).find(isSame);
  if (same) return { record, id: same.id, action: 'existing' };
  if (onConflict === 'skip' || onConflict === 'merge')
    return { record, id: standing.at(-1)?.id ?? id, action: 'changed' };
  return {
    record,
    id: originId(draft.time, `${origin} ${versions.length} ${digest}`),
    action: isExcluded(store, draft) ? 'excluded' : 'write',
    replaces: onConflict === 'replace' ? standing.map((version) => version.id) : undefined,
  };
}

function findVersions(view: View, origin: string, id: string): Version[] {
  return view.db.all<Version>(
    `SELECT id, project, json ->> '$.extra.origin_digest' AS digest, type = 'forget' AS isForgotten
     FROM entries JOIN texts USING (n) WHERE n IN (
       SELECT n FROM entries WHERE origin_hash = ? UNION SELECT n FROM entries WHERE id = ?
       UNION SELECT n FROM links WHERE target = ? AND kind = 'forgets'
     ) ORDER BY id`,
    ...[hashText(origin), id, id],
  );
}

/** An Agent Journal entry may have reached the journal without an import: copied, synced, or there from the start. */
function digestOfCopy(store: Store, view: View, id: string): string | undefined {
  const entry = view.get(id);
  return entry && digestOf(store, entryContent(entry));
}
