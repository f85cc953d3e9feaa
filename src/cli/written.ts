import { entryToJson } from '../entry/entry.ts';
import { redactionNotice, type Written } from '../journal/write.ts';
import type { JsonFlag } from './options.ts';
import { note, printResult } from './terminal.ts';

/** How every command reports an entry that it wrote: its path, or with `--json` the entry. */
export function printWritten(flags: JsonFlag, written: Written): void {
  note(redactionNotice(written));
  printResult(flags, entryToJson(written.entry), () => written.entry.path);
}
