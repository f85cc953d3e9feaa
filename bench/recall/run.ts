import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readCollections } from './collections.ts';
import { measureGuard } from './guard.ts';
import { measureSearch } from './search.ts';

const [root = ''] = process.argv.slice(2);
const collections = statSync(root, { throwIfNoEntry: false })?.isDirectory() ? readCollections(root) : [];
if (collections.length === 0) {
  console.error(`No collection was found in "${root}".
Usage: npm run bench:recall -- FOLDER, where each folder in FOLDER holds docs.jsonl and queries.jsonl. See docs/recall.md.`);
  process.exit(2);
}

const scratch = mkdtempSync(join(tmpdir(), 'daybook-recall-'));
try {
  printTable(['Recall@10 / MRR@10', 'Queries', 'Daybook', 'Substring'], await measureSearch(scratch, collections));
  printTable(['The guard speaks on', 'Prompts', 'Alone', 'In a long prompt'], await measureGuard(scratch, collections));
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

function printTable(head: string[], rows: string[][]): void {
  console.log(`${[head, head.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n')}\n`);
}
