import { basename, dirname, join } from 'node:path';
import { asObject, asText } from '../../system/json.ts';
import { expandPath } from '../../system/places.ts';
import type { TranscriptSource } from '../transcript.ts';
import { firstRow, listed, pathsIn, readRows } from '../transcript-files.ts';
import { CodexRows } from './rows.ts';

const ROLLOUT = /^rollout-\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d-(.+)\.jsonl$/;
/** Year, month and day. */
const DATE_FOLDERS = 3;

export const codexTranscripts: TranscriptSource = {
  resume: 'codex resume',
  list(env, wanted) {
    const home = expandPath(env, env.vars.CODEX_HOME || '~/.codex');
    return [...pathsIn(join(home, 'sessions'), DATE_FOLDERS), ...pathsIn(join(home, 'archived_sessions'))].flatMap(
      (path) => {
        const sessionId = ROLLOUT.exec(basename(path))?.[1];
        if (sessionId === undefined || (wanted ?? sessionId) !== sessionId || parentOf(path)) return [];
        return listed({ agent: 'codex', sessionId, path });
      },
    );
  },
  subagents(ref) {
    const sessions = join(dirname(ref.path), '../../..');
    if (basename(sessions) !== 'sessions') return [];
    // Paths sort by the time at which a thread began, and a subagent begins after its parent.
    return pathsIn(sessions, DATE_FOLDERS)
      .filter((path) => path > ref.path && parentOf(path) === ref.sessionId)
      .map((path) => ({ ...ref, path }));
  },
  read: ({ path }, from) => readRows(path, from, new CodexRows()),
};

/** The session that a subagent's transcript belongs to. */
function parentOf(path: string): string | undefined {
  const meta = asObject(firstRow(path).payload);
  return meta.thread_source === 'subagent' ? asText(meta.session_id) : undefined;
}
