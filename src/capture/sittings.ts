import { type Activity, addEvent, emptyActivity, hasWork, withSubagentWork } from '../agents/activity.ts';
import type { SessionContext, TranscriptEvent, TranscriptRef } from '../agents/transcript.ts';
import { HOUR_MS } from '../system/time.ts';
import type { Candidate, CandidateType } from './candidate.ts';
import { eventOrigin, nextPlace, type Place, type Taken, type Use } from './origins.ts';
import { classifyByWording } from './wording.ts';

const BREAK_MS = 2 * HOUR_MS;
const ASKS_KEPT = 6;
const SUGGESTIONS_KEPT = 20;
const SUGGESTED_TYPES: CandidateType[] = ['decision', 'rejection', 'constraint'];
/** "Yes, go on" asks for nothing that could be understood later. */
const ASSENT =
  /^(?:\W*\b(?:y(?:es|ep)?|no|ok(?:ay)?|sure|thanks?|you|please|go|on|ahead|continue|proceed|do|it|hi|hello|great|good|lgtm)\b){1,6}[\s.!]*$/i;

/** A part of a session without a long break in it. Its text is not redacted. */
export interface Sitting {
  activity: Activity;
  /** The first few requests, and the last few. */
  asks: string[];
  asksLeftOut: number;
  /** The agent's last words in the last turn that changed or tested something. */
  outcome?: string;
  candidates: Candidate[];
  /** The name of its last event. */
  origin: string;
  isWorking: boolean;
  hasUsedTools: boolean;
}

export interface ReadingOptions {
  taken: Taken;
  /** The time of the session's latest note. It stands in for `taken` if the client has rewritten the transcript. */
  notedUntil?: string;
  /** Asked for each folder that the session was in. At the first refusal, reading stops. */
  accepts(context: SessionContext): boolean;
  onProgress(position: number): void;
}

export type Reading = { sittings: Sitting[]; wasNoted: boolean } | 'refused' | 'journalled';

/** The sittings of a session that no note covers yet, and in which something was done. Memory does not grow with the file. */
export async function readSittings(ref: TranscriptRef, options: ReadingOptions): Promise<Reading> {
  const { taken, notedUntil = '' } = options;
  let sittings: Sitting[] = [];
  let open = emptySitting();
  let place: Place | undefined;
  let wasNoted = false;
  for await (const event of withSubagentWork(ref)) {
    if (event.kind === 'context') {
      if (!options.accepts(event)) return 'refused';
      addEvent(open.activity, event);
      continue;
    }
    if (event.kind === 'prompt') {
      options.onProgress(event.position);
      if (place && Date.parse(event.time) - Date.parse(place.time) >= BREAK_MS && isWorthKeeping(open)) {
        open.activity.endedAt = place.time;
        sittings.push(open);
        open = emptySitting(open.activity);
      }
    }
    place = nextPlace(place, event);
    open.origin = eventOrigin(ref, place);
    const use = event.time < notedUntil ? 'noted' : taken(open.origin, event.time);
    if (use !== 'noted') add(open, event, use);
    else [sittings, open, wasNoted] = [[], emptySitting(open.activity), true];
    if (open.activity.journalledAt) return 'journalled';
  }
  return { sittings: [...sittings, open].filter(isWorthKeeping), wasNoted };
}

/** A conclusion that was reached by looking into things counts as work. Talk alone does not. */
function isWorthKeeping({ activity, candidates, hasUsedTools }: Sitting): boolean {
  return hasWork(activity) || (hasUsedTools && candidates.length > 0);
}

function emptySitting({ cwd, branch, model }: SessionContext = {}): Sitting {
  const activity = Object.assign(emptyActivity(), { cwd, branch, model });
  return { activity, asks: [], asksLeftOut: 0, candidates: [], origin: '', isWorking: false, hasUsedTools: false };
}

function add(sitting: Sitting, event: TranscriptEvent, use: Use): void {
  const { activity, origin } = sitting;
  addEvent(activity, event);
  if (event.kind === 'command' || event.kind === 'tool' || event.kind === 'edit') {
    sitting.hasUsedTools = true;
    const times = [activity.lastEditAt, activity.tests.at(-1)?.time, activity.commits.at(-1)?.time];
    if (times.includes(event.time)) Object.assign(sitting, { isWorking: true, outcome: undefined });
  }
  if (event.kind !== 'prompt' && event.kind !== 'reply') return;
  const { text, time } = event;
  if (event.kind === 'prompt') sitting.isWorking = false;
  if (use === 'forgotten') return;
  if (event.kind === 'prompt') addAsk(sitting, text);
  else if (sitting.isWorking || !hasWork(activity)) sitting.outcome = text;

  if (sitting.candidates.length >= SUGGESTIONS_KEPT || use === 'classified') return;
  const role = event.kind === 'prompt' ? 'user' : 'assistant';
  for (const found of classifyByWording({ role, text, time, origin, fields: {} })) {
    const isNew = !sitting.candidates.some(({ summary }) => summary === found.summary);
    if (isNew && SUGGESTED_TYPES.includes(found.type)) sitting.candidates.push(found);
  }
}

function addAsk(sitting: Sitting, text: string): void {
  if ((text.length < 60 && ASSENT.test(text)) || sitting.asks.includes(text)) return;
  if (sitting.asks.push(text) <= ASKS_KEPT) return;
  sitting.asks.splice(ASKS_KEPT / 2, 1);
  sitting.asksLeftOut++;
}
