import type { Command } from 'commander';
import { entryToJson } from '../../entry/entry.ts';
import { readEntryText } from '../../journal/folder.ts';
import { readEntries } from '../../operations/read.ts';
import type { Cli } from '../cli.ts';
import { type JsonFlag, withExamples, withJson } from '../options.ts';
import { note, printResult } from '../terminal.ts';

export function register(program: Command, cli: Cli): void {
  const command = withJson(program.command('read'))
    .description('one entry, whole')
    .argument('[id]', 'an ID, a unique start of one, or its suffix', 'latest')
    .action(async (id: string, flags: JsonFlag) => {
      for (const entry of await readEntries(cli.store(), [id])) {
        printResult(flags, entryToJson(entry), () => readEntryText(entry.path));
        if (entry.superseded_by) note(`Superseded by ${entry.superseded_by}.`);
        if (entry.corrected_by) note(`Corrected by ${entry.corrected_by}.`);
      }
    });
  withExamples(command, 'daybook read latest', 'daybook read 417k3fq');
}
