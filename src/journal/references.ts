import { distance } from 'fastest-levenshtein';
import { entryLine } from '../entry/display.ts';
import type { Entry } from '../entry/entry.ts';
import { shortId } from '../entry/id.ts';
import { DaybookError } from '../system/errors.ts';
import { clip } from '../system/text.ts';
import type { View } from './view.ts';

const CANDIDATES_SHOWN = 10;
const NEWEST_COMPARED = 5000;

/** The entry that a user's reference names, or an error that lists the near matches. */
export function requireEntry(view: View, reference: string): Entry {
  const entry = findEntry(view, reference);
  if (entry) return entry;
  const ids = view.db.all<{ id: string }>('SELECT id FROM entries ORDER BY id DESC LIMIT ?', NEWEST_COMPARED);
  const near = nearMatches(reference, ids, ({ id }) => [id, shortId(id)]).flatMap(({ id }) => view.get(id) ?? []);
  const remedy =
    near.length > 0 ? `Did you mean:${listed(near)}` : 'Find its ID with `daybook list` or `daybook search`.';
  throw new DaybookError('not-found', `No entry matches "${clip(reference, 80)}".`, remedy);
}

/** `latest`, an ID or file name, a unique prefix of an ID, or its suffix. Several matches are an error. */
export function findEntry(view: View, reference: string): Entry | undefined {
  if (reference === 'latest') return view.find({ limit: 1 })[0];
  const name = reference.trim().replace(/^.*[/\\]|\.md$/g, '');
  if (name === '') return undefined;
  const exact = view.get(name);
  if (exact) return exact;
  const ids = view.db.all<{ id: string }>(
    'SELECT id FROM entries WHERE substr(id, 1, length(?)) = ? OR substr(id, 19) = ? ORDER BY id DESC LIMIT ?',
    ...[name, name, `-${name}`, CANDIDATES_SHOWN],
  );
  const matches = view.find({ ids: ids.map(({ id }) => id), includeHidden: true });
  if (matches.length <= 1) return matches[0];
  throw new DaybookError('ambiguous', `"${reference}" matches several entries.`, `Name one of them:${listed(matches)}`);
}

/** Up to three candidates with a name that is a slip or two away from what was typed, nearest first. */
export function nearMatches<T>(typed: string, candidates: T[], namesOf: (candidate: T) => string[]): T[] {
  const text = typed.slice(0, 200).toLowerCase();
  return candidates
    .map((candidate) => ({
      candidate,
      slips: Math.min(...namesOf(candidate).map((name) => distance(text, name.toLowerCase()))),
    }))
    .filter(({ slips }) => slips <= 2)
    .sort((a, b) => a.slips - b.slips)
    .slice(0, 3)
    .map(({ candidate }) => candidate);
}

function listed(entries: Entry[]): string {
  return entries.map((entry) => `\n  ${entryLine(entry).replace(shortId(entry.id), () => entry.id)}`).join('');
}
