import { Argument, type Command } from 'commander';
import type { Cli } from '../cli.ts';
import { withExamples } from '../options.ts';
import { print } from '../terminal.ts';

/** The words that may follow each run of command names. */
type Offers = [path: string, words: string[]][];

const SCRIPTS: Record<string, (offers: Offers) => string> = {
  bash: bashScript,
  zsh: (offers) => `autoload -U +X compinit bashcompinit && compinit -i && bashcompinit\n${bashScript(offers)}`,
  fish: fishScript,
};

export function register(program: Command, cli: Cli): void {
  const command = program
    .command('completion')
    .description('print a completion script for your shell')
    .addArgument(new Argument('[shell]', 'the shell (default: the one in SHELL)').choices(Object.keys(SCRIPTS)))
    .action((shell: string | undefined) => {
      const script = SCRIPTS[shell ?? /(zsh|fish)$/.exec(cli.env.vars.SHELL ?? '')?.[1] ?? 'bash'] ?? bashScript;
      print(script(offersOf(program, '')));
    });
  withExamples(command, 'source <(daybook completion bash)', 'daybook completion fish | source');
}

function offersOf(command: Command, path: string): Offers {
  const help = command.createHelp();
  const children = help.visibleCommands(command);
  const words = [
    ...children.map((child) => child.name()),
    ...command.registeredArguments.flatMap((argument) => argument.argChoices ?? []),
    ...help.visibleOptions(command).flatMap((option) => option.long ?? []),
  ];
  // The longest paths come first, so that they are matched first.
  return [...children.flatMap((child) => offersOf(child, `${path}${child.name()} `)), [path, words]];
}

function bashScript(offers: Offers): string {
  return `_daybook() {
  local offers
  case "\${COMP_WORDS[*]:1:$((COMP_CWORD - 1))} " in
${offers.map(([path, words]) => `    "${path}"*) offers="${words.join(' ')}" ;;`).join('\n')}
  esac
  COMPREPLY=($(compgen -W "$offers" -- "\${COMP_WORDS[COMP_CWORD]}"))
}
complete -o default -F _daybook daybook`;
}

function fishScript(offers: Offers): string {
  return `function __daybook_offers
  switch (string join ' ' -- (commandline -opc)[2..] '')' '
${offers.map(([path, words]) => `    case '${path}*'\n      printf '%s\\n' ${words.join(' ')}`).join('\n')}
  end
end
complete -c daybook -a '(__daybook_offers)'`;
}
