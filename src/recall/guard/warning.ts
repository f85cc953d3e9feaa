import { entryDay } from '../../entry/display.ts';
import { type Entry, type EntryType, isStanding } from '../../entry/entry.ts';
import { shortId } from '../../entry/id.ts';
import { follow, type View } from '../../journal/view.ts';
import { clip, clipBytes, oneLine } from '../../system/text.ts';

/** An entry, or a passage of one, that matched. Whether it may be raised is still open. */
export interface Lead {
  id: string;
  passage?: string;
}

export interface Warning {
  /** The same whenever this entry or passage is raised, also when it was its correction that matched. */
  key: string;
  line: string;
}

const TEXT_BYTES = 600;
/** A summary this short seldom gives its reason, so the start of the body follows it. */
const BARE_SUMMARY = 60;
const DETAIL_LIMIT = 160;

/** Undefined for what no longer stands, and for what nobody has vouched for. */
export function toWarning(view: View, { id, passage }: Lead, types: EntryType[]): Warning | undefined {
  const isVouched = (each: Entry): boolean => view.count({ ids: [each.id], vouchedOnly: true }) > 0;
  const matched = view.get(id);
  const entry = matched && (passage ? matched : original(view, matched, types));
  if (!entry || ![entry, matched].every((each) => isStanding(each) && isVouched(each))) return undefined;
  const latest = follow(view, entry, 'corrects');
  // With its correction forgotten, all that is left of it is known to be wrong.
  if (!latest || !isStanding(latest)) return undefined;
  const wording = isVouched(latest) ? latest : entry;
  const label = wording === entry ? '' : ` [corrected by ${name(wording)}]`;
  const text = clipBytes(oneLine(passage ?? gist(wording)), TEXT_BYTES);
  return {
    key: `${entry.id} ${passage ?? ''}`,
    line: `- ${entryDay(entry)} ${entry.type} ${name(entry)}: ${text}${label}`,
  };
}

/** The entry of one of these types that this one is, or corrects. */
function original(view: View, matched: Entry, types: EntryType[]): Entry | undefined {
  const chain = new Map([[matched.id, matched]]);
  for (const { corrects = [] } of chain.values()) {
    for (const earlier of corrects.flatMap((id) => view.get(id) ?? [])) chain.set(earlier.id, earlier);
  }
  return [...chain.values()].findLast(({ type }) => types.includes(type));
}

function gist({ summary, body }: Entry): string {
  const detail = summary.length < BARE_SUMMARY && clip(oneLine(body.slice(0, 1000).replace(summary, '')), DETAIL_LIMIT);
  return detail ? `${summary} (${detail})` : summary;
}

function name({ id }: Entry): string {
  return clip(oneLine(shortId(id)), 60);
}
