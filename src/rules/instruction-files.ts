import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { AGENT_CONFIGS } from '../agents/agent-configs.ts';
import type { Environment } from '../system/environment.ts';
import { readText } from '../system/files.ts';
import { realPath } from '../system/places.ts';

/** The user's own instructions file for each agent on this machine. Links to one file count once. */
export function userFiles(env: Environment): string[] {
  const { claude, codex, gemini, opencode } = AGENT_CONFIGS;
  const override = join(codex.home(env), 'AGENTS.override.md');
  const usual = [
    join(claude.home(env), 'CLAUDE.md'),
    existsSync(override) ? override : join(codex.home(env), 'AGENTS.md'),
    join(gemini.home(env), 'GEMINI.md'),
  ];
  // OpenCode reads Claude Code's file until it has one of its own, so creating that would hide the other.
  const own = join(opencode.home(env), 'AGENTS.md');
  const hasClaude = existsSync(claude.home(env));
  return distinct(
    [...usual, ...(existsSync(own) || !hasClaude ? [own] : [])].filter((path) => existsSync(dirname(path))),
  );
}

/** The instructions files that a repository has. */
export function repositoryFiles(root: string): string[] {
  return distinct(
    ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md'].map((name) => join(root, name)).filter((path) => existsSync(path)),
  );
}

/** Where a project's rules go on request. A new CLAUDE.md would hide AGENTS.md from Claude Code, so none is ever made. */
export function repositoryTargets(root: string): string[] {
  const files = repositoryFiles(root).filter((path) => !/^@(\.\/)?AGENTS\.md\s*$/m.test(readText(path) ?? ''));
  return files.length > 0 ? files : [join(root, 'AGENTS.md')];
}

function distinct(paths: string[]): string[] {
  return paths.filter((path, at) => paths.findIndex((other) => realPath(other) === realPath(path)) === at);
}
