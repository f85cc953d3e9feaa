import { hereFilter } from '../journal/filter.ts';
import { readJournal } from '../journal/read.ts';
import type { Store } from '../journal/store.ts';
import { joinedBytes, startText, subagentText } from '../operations/start-text.ts';
import { sessionState } from '../system/state.ts';
import type { Handler } from './handlers.ts';

export const handle: Handler = async (store, { moment, cause, sessionId }, earlier) => {
  if (moment === 'subagent-start') return subagentText(store);
  const briefed = sessionId === undefined ? undefined : sessionState<number>(store.env, sessionId, 'briefed');
  // A resumed session still holds the text that it got, so it is briefed again only when others have worked since.
  const sinceMs = cause === 'resume' ? briefed?.read() : undefined;
  if (sinceMs !== undefined && !(await haveOthersWritten(store, sinceMs))) return undefined;
  briefed?.write(store.env.now().getTime());
  return startText(store, { spentBytes: joinedBytes(earlier), hasInstructions: sinceMs !== undefined });
};

function haveOthersWritten(store: Store, sinceMs: number): Promise<boolean> {
  const filter = { ...hereFilter(store.env), sinceMs };
  return readJournal(store, (view) => view.count(filter) > view.count({ ...filter, session: store.caller.sessionId }));
}
