import { entryLine } from '../entry/display.ts';
import { defuse, FRAME_CLOSE, FRAME_OPEN, markOwnText } from '../entry/frame.ts';
import { hereFilter } from '../journal/filter.ts';
import { readJournal } from '../journal/read.ts';
import { isExcluded, type Store } from '../journal/store.ts';
import { fitToBudget } from '../system/budget.ts';
import { reportFailure } from '../system/failures.ts';
import { loadPrompt } from '../system/prompts.ts';
import { clipBytes } from '../system/text.ts';

const START_BYTES = 4000;
const INSTRUCTIONS_BYTES = 2000;

export interface StartOptions {
  /** Why the session starts: `startup`, `resume`, `clear`, `compact` or `fork`. */
  cause?: string;
  /** What the hook's other handlers have already used of the budget. */
  spentBytes?: number;
}

/** The text that a starting session gets: the journalling instructions, then the brief. */
export async function startText(store: Store, { spentBytes = 0 }: StartOptions = {}): Promise<string> {
  if (isExcluded(store)) return '';
  const instructions = markOwnText(clipBytes(loadPrompt(store.env, 'instructions'), INSTRUCTIONS_BYTES - 21));
  if (store.config.brief === 'off') return instructions;
  const entries = await readJournal(store, (view) => view.find({ ...hereFilter(store.env), limit: 20 })).catch(
    (error) => {
      reportFailure(store.env, 'brief', error);
      return [];
    },
  );
  const brief = fitToBudget({
    maxBytes: START_BYTES - spentBytes - Buffer.byteLength(instructions) - 2,
    head: FRAME_OPEN,
    foot: FRAME_CLOSE,
    sections: [
      {
        heading: 'Latest entries:',
        items: entries.map((entry) => ({ text: `- ${defuse(entryLine(entry))}`, priority: 0 })),
      },
    ],
    describeOmitted: () => 'The search tool has more.',
  });
  return brief.kept === 0 ? instructions : `${instructions}\n\n${brief.text}`;
}
