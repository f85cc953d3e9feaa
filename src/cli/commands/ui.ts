import { Argument, type Command } from 'commander';
import type { UiOptions } from '../../tui/main.tsx';
import type { Cli } from '../cli.ts';
import { withExamples } from '../options.ts';

export function register(program: Command, cli: Cli): void {
  const command = program
    .command('ui')
    .description('browse the timeline, tasks, open items and sessions in the terminal')
    .addArgument(new Argument('[view]', 'where to start').choices(['timeline', 'tasks', 'items', 'sessions']))
    .option('--project <name>', 'start in that project; "." is this repository')
    .action(async (view: UiOptions['view'], { project }: UiOptions) => {
      const { runUi } = await import('../../tui/main.tsx');
      await runUi(cli.env, { view, project });
    });
  withExamples(command, 'daybook ui', 'daybook ui items --project .');
}
