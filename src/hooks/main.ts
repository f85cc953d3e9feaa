import { writeSync } from 'node:fs';
import { AGENTS, isAgentName } from '../agents/agent.ts';
import { HOOK_DIALECTS } from '../agents/hook-dialects.ts';
import { readHookEvent } from '../agents/hook-event.ts';
import { type Environment, processEnvironment } from '../system/environment.ts';
import { reportFailure } from '../system/failures.ts';
import { handleEvent } from './handlers.ts';
import { readPayload } from './payload.ts';

/** Counted from the start of the process. Work that cannot be interrupted has shorter limits of its own. */
const DEADLINE_MS = 1700;

/** Answers one hook. Whatever happens it exits 0, prints nothing that the client would refuse, and logs what failed. */
export async function main([agent = '', , via]: string[]): Promise<void> {
  if (!isAgentName(agent)) {
    // Not 2, which clients take for an order to block.
    writeSync(2, `daybook: There is no agent "${agent}".\nUse one of ${AGENTS.join(', ')}.\n`);
    process.exit(1);
  }
  let env: Environment | undefined;
  try {
    env = processEnvironment({ cwd: currentFolder() });
    const dialect = HOOK_DIALECTS[agent];
    const event = readHookEvent(agent, dialect, await beforeDeadline(readPayload()), env.cwd);
    if (
      event &&
      !(via && (await import('../agents/routes.ts')).hasPriorRoute({ ...env, cwd: event.cwd }, agent, via))
    ) {
      const texts: string[] = [];
      const known = env;
      // What was ready by the deadline still goes out.
      await beforeDeadline(handleEvent({ ...env, cwd: event.cwd }, event, texts)).catch((error) =>
        reportFailure(known, 'hook', error),
      );
      if (texts.length > 0) writeSync(1, dialect.formatReply(event, texts.join('\n\n')));
    }
  } catch (error) {
    if (env) reportFailure(env, 'hook', error);
  }
  process.exit(0);
}

function beforeDeadline<T>(work: Promise<T>): Promise<T> {
  const leftMs = Math.max(100, DEADLINE_MS - process.uptime() * 1000);
  return Promise.race([
    work,
    new Promise<T>((_, reject) => setTimeout(() => reject(new Error('It ran out of time.')), leftMs)),
  ]);
}

function currentFolder(): string {
  try {
    return process.cwd();
  } catch {
    // A session's worktree may have been removed under it.
    return '/';
  }
}
