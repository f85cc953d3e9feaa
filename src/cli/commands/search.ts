import type { Command } from 'commander';
import { hitToJson, type SearchOptions, search } from '../../operations/search.ts';
import type { Cli } from '../cli.ts';
import { printEntries } from '../entry-table.ts';
import { type JsonFlag, withExamples, withFilters, withJson } from '../options.ts';
import { printJson } from '../terminal.ts';

export function register(program: Command, cli: Cli): void {
  const command = withJson(program.command('search'))
    .description('ask the journal a question; best answer first')
    .argument('<text...>', 'a question, or some words')
    .option('--literal', 'match the text exactly, ignoring case; newest first')
    .action(async (words: string[], flags: SearchOptions & JsonFlag) => {
      const hits = await search(cli.store(), words.join(' '), flags);
      if (flags.json) printJson(hits.map(hitToJson));
      else await printEntries(hits.map(({ entry }) => entry));
    });
  withExamples(
    withFilters(command),
    'daybook search "why did we move the export to a worker?"',
    'daybook search --literal OPS-306',
  );
}
