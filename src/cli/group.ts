import type { Command } from 'commander';
import { withFilters, withJson } from './options.ts';

/** Adds `list` to a group of commands, as what the group does when no command is named. */
export function addDefaultList(group: Command): Command {
  group.hook('preSubcommand', (_, command) => {
    const [word = '-'] = group.args;
    if (command.name() !== 'list' || word === 'list' || word.startsWith('-')) return;
    const names = group.commands.map((each) => each.name()).join(', ');
    group.error(`error: ${group.name()} has no command "${word}". It has ${names}.`);
  });
  return withFilters(withJson(group.command('list', { isDefault: true })));
}
