import type { EntryType } from '../entry/entry.ts';
import { attribute, type WriteOptions } from '../journal/attribution.ts';
import { requireType } from '../journal/filter.ts';
import { type LinkOptions, resolveLinks } from '../journal/links.ts';
import type { Store } from '../journal/store.ts';
import { validateText, type Written, writeEntry } from '../journal/write.ts';
import { DaybookError } from '../system/errors.ts';

export interface RecordOptions extends WriteOptions, LinkOptions {
  summary: string;
  body?: string;
  type?: string;
}

const OWN_COMMANDS: Partial<Record<EntryType, string>> = {
  checkpoint: 'Use `daybook checkpoint` or the checkpoint tool, which check its evidence.',
  rule: 'Rules come from `daybook reflect`.',
  mark: 'Use `daybook todo done`, `daybook review` or `daybook rules`.',
  forget: 'Use `daybook forget`.',
};

/** Writes an entry for a person or an agent. */
export async function record(store: Store, options: RecordOptions): Promise<Written> {
  const { summary, body } = options;
  const type = requireType(options.type ?? 'note');
  const remedy = OWN_COMMANDS[type];
  if (remedy) throw new DaybookError('usage', `An entry of type ${type} cannot be written this way.`, remedy);
  validateText({ summary, body });
  return writeEntry(store, {
    ...attribute(store, options),
    ...(await resolveLinks(store, options)),
    type,
    summary,
    body,
  });
}
