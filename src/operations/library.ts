import { type EntryJson, entryToJson } from '../entry/entry.ts';
import type { Store } from '../journal/store.ts';
import { redactionNotice, type Written } from '../journal/write.ts';
import { reasonToJson, why } from '../recall/why.ts';
import { closeTodos } from './change-todo.ts';
import { checkpoint } from './checkpoint.ts';
import type { Journal } from './library-types.ts';
import { listEntries } from './list.ts';
import { readEntries } from './read.ts';
import { record } from './record.ts';
import { resume } from './resume.ts';
import { hitToJson, search } from './search.ts';
import { findSessions } from './sessions.ts';
import { startText } from './start-text.ts';
import { findTasks, readPack } from './tasks.ts';
import { listTodos } from './todo.ts';

/** Every method is `async`, so that bad input rejects its promise and never throws. */
export function bindJournal(store: Store): Journal {
  const toJson = (written: Written): EntryJson => {
    const notice = redactionNotice(written);
    if (notice) store.env.warn(notice);
    return entryToJson(written.entry);
  };
  return {
    dir: store.folder,
    write: async (options) => toJson(await record(store, options)),
    checkpoint: async (options) => toJson(await checkpoint(store, options)),
    list: async (options) => (await listEntries(store, options)).map(entryToJson),
    search: async (query, options) => (await search(store, query, options)).map(hitToJson),
    read: async (id) => (await readEntries(store, [id])).map(entryToJson)[0] as EntryJson,
    why: async (file, line) => (await why(store, file, line)).map(reasonToJson),
    todo: async (options) => listTodos(store, options),
    done: async (items, options) => void (await closeTodos(store, items, 'done', options)),
    tasks: async (options) => findTasks(store, options),
    pack: async (task, options) => readPack(store, task, options),
    sessions: async (options) => findSessions(store, options),
    resume: async (options) => resume(store, options),
    context: async () => startText(store),
    report: async (options) => (await (await import('../reports/report.ts')).makeReport(store, options)).text,
    sync: async () => (await import('../sync/sync.ts')).syncJournal(store),
    async forget(ids) {
      const { applyForget, planForget } = await import('./forget.ts');
      return (await applyForget(store, await planForget(store, ids))).map(entryToJson);
    },
  };
}
