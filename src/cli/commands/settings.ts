import type { Command } from 'commander';
import { reindex } from '../../operations/reindex.ts';
import { listPlaces, listSettings } from '../../operations/settings.ts';
import { requireConfigKey, setConfig } from '../../system/config-edit.ts';
import { countOf } from '../../system/text.ts';
import type { Cli } from '../cli.ts';
import { type JsonFlag, withExamples, withJson } from '../options.ts';
import { printJson, printResult, printStyled, style } from '../terminal.ts';

export function register(program: Command, cli: Cli): void {
  registerConfig(program, cli);

  const where = withJson(program.command('where'))
    .description('the journal folder; with --json, all of the places that Daybook uses')
    .action((flags: JsonFlag) => printResult(flags, listPlaces(cli.store()), () => cli.store().folder));
  withExamples(where, `grep -rh '^summary:' "$(daybook where)"`);

  const rebuild = withJson(program.command('reindex'))
    .description('build the index again from the files')
    .option('--changed', 'check every file, but read only those that have changed')
    .action(async (flags: JsonFlag & { changed?: boolean }) => {
      const result = await reindex(cli.store(), flags);
      printResult(flags, result, () => `Indexed ${countOf(result.entries, 'entry', 'entries')}.`);
    });
  withExamples(rebuild, 'daybook reindex --changed');
}

function registerConfig(program: Command, cli: Cli): void {
  const config = withJson(program.command('config'))
    .description('show or change the settings')
    .action((flags: JsonFlag) => {
      const settings = listSettings(cli.store());
      if (flags.json) return printJson(settings);
      for (const { key, value, meaning, default: usual } of settings) {
        printStyled(
          `${style('dim', `# ${meaning} (default: ${usual || 'empty'})`)}\n${style('bold', key)}=${style('plain', value)}`,
        );
      }
    });
  config
    .command('get <key>')
    .description("print one setting's value")
    .action((name: string) => {
      const key = requireConfigKey(name);
      const setting = listSettings(cli.store()).find((each) => each.key === key);
      printResult(config.opts(), setting, () => `${setting?.value}\n`);
    });
  config
    .command('set <key> <value>')
    .description('change a setting')
    .action((key: string, value: string) => setConfig(cli.env, key, value));
  config
    .command('unset <key>')
    .description('go back to the default')
    .action((key: string) => setConfig(cli.env, key, undefined));
  withExamples(config, 'daybook config set guard off', 'daybook config set exclude "payroll, ~/clients"');
}
