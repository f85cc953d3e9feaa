import { shortItemId } from '../journal/open-items.ts';
import { clip, oneLine } from '../system/text.ts';
import type { WrittenCheckpoint } from './write.ts';

const TEXT_SHOWN = 160;

/** What the writer is told of each line of evidence, and what to do about those that do not hold. */
export function describeEvidence({ entry, reasons }: WrittenCheckpoint): string[] {
  const evidence = entry.evidence ?? [];
  const lines = evidence.map(({ state, text }, index) => {
    const reason = reasons[index];
    return `${state}: ${clip(oneLine(text), TEXT_SHOWN)}${reason ? ` (${oneLine(reason)})` : ''}`;
  });
  const states = new Set(evidence.map(({ state }) => state));
  if (states.has('contradicted') || states.has('outdated')) {
    lines.push('It is stored with these labels. Mend the work or run it again, then write a new checkpoint.');
  } else if (states.size === 1 && states.has('claimed') && !reasons.some(Boolean)) {
    lines.push('Only a command, commit or path can be checked: put it in backticks.');
  }
  return lines;
}

/** The open items that it may have finished, a line each. */
export function describeFinishedItems({ mayHaveFinished }: WrittenCheckpoint): string[] {
  return mayHaveFinished.map(({ id, text }) => `  ${oneLine(shortItemId(id))} ${clip(oneLine(text), TEXT_SHOWN)}`);
}
