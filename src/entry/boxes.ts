import { hashText } from './hash.ts';

export interface Box {
  /** Counts every box of the entry from 1, ticked or not. */
  number: number;
  text: string;
  ticked: boolean;
  /** Stays the same when boxes are inserted above it by hand, which its number does not. */
  key: string;
}

const BOX = /^\s*(?:[-*+]|\d+[.)])\s+\[([ xX])\]\s+(\S.*)$/;
const FENCE = /^\s*(`{3,}(?!.*`)|~{3,})(.*)$/;

/** The check boxes of a Markdown body, outside code fences. */
export function findBoxes(body: string): Box[] {
  if (!/\[[ xX]\]/.test(body)) return [];
  const boxes: Box[] = [];
  const repeats = new Map<string, number>();
  for (const line of linesOutsideFences(body)) {
    const [, mark, rest] = BOX.exec(line) ?? [];
    if (rest === undefined) continue;
    const text = rest.trim();
    const wording = text.toLowerCase().replace(/\s+/g, ' ');
    const repeat = repeats.get(wording) ?? 0;
    repeats.set(wording, repeat + 1);
    boxes.push({ number: boxes.length + 1, text, ticked: mark !== ' ', key: hashText(`${repeat} ${wording}`) });
  }
  return boxes;
}

export function linesOutsideFences(body: string): string[] {
  let open: string | undefined;
  return body.split(/\r?\n/).filter((line) => {
    const [, fence, info] = FENCE.exec(line) ?? [];
    if (open === undefined) {
      open = fence;
      return fence === undefined;
    }
    if (fence?.startsWith(open) && !info?.trim()) open = undefined;
    return false;
  });
}
