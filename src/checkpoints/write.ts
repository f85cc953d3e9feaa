import type { Fields } from '../entry/entry.ts';
import { repositoryPath } from '../journal/filter.ts';
import type { OpenItem } from '../journal/open-items.ts';
import { readJournal } from '../journal/read.ts';
import type { Store } from '../journal/store.ts';
import { validateText, type Written, writeEntry } from '../journal/write.ts';
import { DaybookError } from '../system/errors.ts';
import { findRepository } from '../system/repository.ts';
import { countOf } from '../system/text.ts';
import { codeFingerprint, uncommittedFiles } from '../system/working-tree.ts';
import { checkpointFields } from './body.ts';
import { findFinishedItems } from './finished-items.ts';
import { judgeEvidence } from './judge.ts';

const ITEM_LIMIT = 200;
const UNCOMMITTED_NAMED = 20;

export interface CheckpointContent {
  title: string;
  done: string[];
  evidence?: string[];
  remaining?: string[];
  allowNoEvidence?: boolean;
  /** By default, partial if something remains. */
  status?: 'partial' | 'completed';
  /** Markdown that goes before the three sections. */
  body?: string;
}

export interface WrittenCheckpoint extends Written {
  /** Why each line of `entry.evidence` is not verified, where there is something to say. */
  reasons: (string | undefined)[];
  /** The project's open items that this work may have finished. */
  mayHaveFinished: OpenItem[];
}

/** Judges the evidence in `store`'s folder, and stores the checkpoint with those labels, whatever they are. */
export async function writeCheckpoint(
  store: Store,
  content: CheckpointContent,
  fields: Fields,
): Promise<WrittenCheckpoint> {
  const { env } = store;
  const { done, lines, remaining } = requireParts(content);
  const repository = findRepository(env.cwd);
  // This repository can say nothing of an entry that is filed under another project.
  const root = repository?.project === fields.project ? repository?.root : undefined;
  const tree = { except: store.folder };
  const code = root && codeFingerprint(env, root, tree);
  const uncommitted = root === undefined ? undefined : uncommittedFiles(env, root, tree);
  const verdicts = await judgeEvidence({ store, root, code, agent: fields.agent, sessionId: fields.session_id }, lines);

  const evidence = verdicts.map(({ state }, index) => ({ text: lines[index] ?? '', state }));
  const parts = checkpointFields({ done, evidence, remaining });
  const written = await writeEntry(store, {
    ...fields,
    ...parts,
    summary: content.title.trim(),
    status: content.status ?? parts.status,
    body: [content.body?.trim(), parts.body].filter(Boolean).join('\n\n'),
    files: [
      ...new Set([...(fields.files ?? []), ...verdicts.flatMap(({ file }) => (file ? repositoryPath(env, file) : []))]),
    ],
    extra: {
      working_tree: uncommitted && (uncommitted.length > 0 ? countOf(uncommitted.length, 'changed path') : 'clean'),
      uncommitted: uncommitted?.slice(0, UNCOMMITTED_NAMED),
      code,
    },
  });
  const mayHaveFinished = await readJournal(store, (view) => findFinishedItems(view, written.entry));
  return { ...written, reasons: verdicts.map(({ reason }) => reason), mayHaveFinished };
}

function requireParts(content: CheckpointContent): Record<'done' | 'lines' | 'remaining', string[]> {
  const done = itemsOf(content.done);
  const lines = itemsOf(content.evidence);
  const remaining = itemsOf(content.remaining);
  validateText({ summary: content.title.trim(), body: [...done, ...lines, ...remaining].join('\n') });
  if (done.length === 0) {
    throw new DaybookError('usage', 'The checkpoint names nothing that was done.', 'Give at least one done item.');
  }
  if (lines.length === 0 && !content.allowNoEvidence) {
    throw new DaybookError(
      'usage',
      'The checkpoint has no evidence.',
      'Name a command that you ran in backticks, a commit or a file. If there is none, say so with --allow-no-evidence (in the tool, allow_no_evidence).',
    );
  }
  return { done, lines, remaining };
}

function itemsOf(texts: string[] = []): string[] {
  if (texts.length <= ITEM_LIMIT) return texts.map((text) => text.trim()).filter(Boolean);
  const message = `A list of the checkpoint has ${texts.length} items, and the limit is ${ITEM_LIMIT}.`;
  throw new DaybookError('limit', message, 'Sum them up, or write several checkpoints.');
}
