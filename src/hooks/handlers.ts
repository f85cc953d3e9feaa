import { agentField } from '../agents/agent.ts';
import type { HookEvent, Moment } from '../agents/hook-event.ts';
import { markOwnText } from '../entry/frame.ts';
import { isExcluded, type Store } from '../journal/store.ts';
import { openStore } from '../operations/open-store.ts';
import type { Environment } from '../system/environment.ts';
import { reportFailure, takeFailures } from '../system/failures.ts';
import { isWithin, realPath } from '../system/places.ts';
import { clipBytes } from '../system/text.ts';
import { trackSession } from './track-session.ts';

/** Returns text for the model, if it has any. `earlier` is what the handlers before it have returned. */
export type Handler = (store: Store, event: HookEvent, earlier: readonly string[]) => Promise<string | undefined>;

interface Wiring {
  moments: Moment[];
  /** Decided before anything is loaded, so that a hook with nothing to do costs next to nothing. */
  applies?(store: Store, event: HookEvent): boolean | undefined;
  load(): Promise<{ handle: Handler }>;
}

const INDEXING_BUDGET_MS = 300;
const FAILURES_BYTES = 500;

const isFileUse = ({ tool }: HookEvent): boolean => tool === undefined || tool.files.length > 0;

/** Also in an excluded folder: a file that the agent has put into the journal must not keep a secret. */
const DIRECT_FILE: Wiring = {
  moments: ['after-tool'],
  applies: ({ folder }, { tool }) =>
    tool?.kind === 'edit' && tool.files.some((file) => isWithin(realPath(folder), realPath(file))),
  load: () => import('./direct-file.ts'),
};

/** In the order in which they run. The start text is last, and takes what is left of the budget. */
const WIRING: Wiring[] = [
  { moments: ['start'], load: async () => ({ handle: showFailures }) },
  { moments: ['start', 'prompt'], applies: ({ config }) => config.sync === 'git', load: () => import('./sync.ts') },
  DIRECT_FILE,
  { moments: ['after-tool'], applies: (_, { tool }) => tool?.kind === 'edit', load: () => import('./edits.ts') },
  {
    moments: ['prompt', 'after-tool'],
    applies: ({ config }, event) => config.guard === 'on' && isFileUse(event),
    load: () => import('./guard.ts'),
  },
  { moments: ['prompt'], applies: ({ config }) => config.remind === 'on', load: () => import('./reminder.ts') },
  {
    moments: ['start', 'before-compact', 'after-compact'],
    applies: ({ config }) => config.diary === 'on',
    load: () => import('./diary.ts'),
  },
  { moments: ['stop'], applies: ({ config }) => config.capture !== 'off', load: () => import('./capture.ts') },
  { moments: ['end'], applies: ({ config }) => config.handoff === 'on', load: () => import('./handoff.ts') },
  { moments: ['end'], applies: ({ config }) => config.sync === 'git', load: () => import('./sync.ts') },
  { moments: ['start', 'subagent-start'], load: () => import('./start.ts') },
];

/** Runs the handlers of an event, adding what each has to say to `texts`. One that fails does not stop the others. */
export async function handleEvent(env: Environment, event: HookEvent, texts: string[]): Promise<void> {
  // Set for the clients that Daybook itself starts as model backends.
  if (env.vars.DAYBOOK_BACKGROUND) return;
  const opened = openStore(env, { agent: event.agent, sessionId: event.sessionId, source: 'hook' });
  const session = trackSession(env, event);
  const wirings = isExcluded(opened) ? [DIRECT_FILE] : WIRING;
  const caller = { ...opened.caller, agent: agentField(event.agent, session?.model ?? event.model) };
  const store = { ...opened, caller, indexingBudgetMs: INDEXING_BUDGET_MS };
  for (const { moments, applies, load } of wirings) {
    if (!moments.includes(event.moment) || (applies && !applies(store, event))) continue;
    try {
      const text = await (await load()).handle(store, event, texts);
      if (text) texts.push(text);
    } catch (error) {
      reportFailure(env, 'hook', error);
    }
  }
}

async function showFailures({ env }: Store): Promise<string | undefined> {
  const failures = clipBytes(takeFailures(env).join('\n'), FAILURES_BYTES);
  return (
    failures &&
    markOwnText(
      `Daybook had a failure in the background. Tell the user once, and that \`daybook doctor\` has more.\n${failures}`,
    )
  );
}
