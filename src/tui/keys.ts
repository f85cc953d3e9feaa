import { HELP } from './help.ts';
import { layOut } from './layout.ts';
import { List } from './list.ts';
import type { Action } from './source.ts';
import { currentList, type State } from './state.ts';

const FAR = Number.MAX_SAFE_INTEGER;
const ALIASES: Record<string, string> = { l: 'enter', right: 'enter', h: 'left', backspace: 'left' };

/** A key is the character that it types, or else a name such as `up` or `ctrl-d`. */
export async function press(state: State, key: string): Promise<void> {
  const { asking } = state;
  state.notice = undefined;
  state.asking = undefined;
  if (asking) return key === 'y' || key === 'enter' ? act(state, asking) : undefined;
  if (state.isTyping && editSearch(state, key)) return;
  if (move(state, key)) return;

  const name = ALIASES[key] ?? key;
  const action = availableActions(state)[name];
  if (action?.question) state.asking = action;
  else if (action) await act(state, action);
  else command(state, name);
}

/** Whether the key only changes the search, and so need not wait for the last one's results. */
export function isSearchEdit({ isTyping }: State, key: string): boolean {
  return isTyping && ([...key].length === 1 || ['backspace', 'ctrl-u', 'ctrl-w'].includes(key));
}

export function availableActions(state: State): Record<string, Action | undefined> {
  return (!state.reader?.blocks && currentList(state).selected?.actions) || {};
}

function editSearch(state: State, key: string): boolean {
  const list = currentList(state);
  const edited: Record<string, string> = {
    backspace: list.query.replace(/.$/u, ''),
    'ctrl-w': list.query.replace(/\S*\s*$/, ''),
    'ctrl-u': '',
  };
  if (isSearchEdit(state, key)) list.search(edited[key] ?? list.query + key);
  else if (key === 'escape') list.search('');
  else if (key !== 'enter') return key === 'left' || key === 'right';
  state.isTyping = key !== 'escape' && key !== 'enter';
  return true;
}

function move(state: State, key: string): boolean {
  const page = Math.max(1, layOut(state).list.rows - 1);
  const steps: [down: string[], up: string[], lines: number][] = [
    [['j', 'down', 'ctrl-n'], ['k', 'up', 'ctrl-p'], 1],
    [['ctrl-d'], ['ctrl-u'], Math.ceil(page / 2)],
    [[' ', 'pagedown', 'ctrl-f'], ['b', 'pageup', 'ctrl-b'], page],
    [['G', 'end'], ['g', 'home'], FAR],
  ];
  const [down, , lines] = steps.find(([down, up]) => down.includes(key) || up.includes(key)) ?? [];
  if (!down || !lines) return false;
  const step = down.includes(key) ? lines : -lines;
  if (state.reader) state.reader.top += step;
  else currentList(state).cursor += step;
  return true;
}

function command(state: State, key: string): void {
  const list = currentList(state);
  const { reader, tab, tabs } = state;
  const nextTab = { tab: tab + 1, 'shift-tab': tab + tabs.length - 1 }[key] ?? (/^[1-4]$/.test(key) ? +key - 1 : -1);
  if (nextTab >= 0)
    Object.assign(state, { tab: nextTab % tabs.length, opened: [], reader: undefined, isTyping: false });
  else if (key === 'escape' || key === 'left' || (reader?.blocks === HELP && /^[?q]$/.test(key))) goBack(state, key);
  else if (key === 'q') state.hasQuit = true;
  else if (key === '?') state.reader = { top: 0, blocks: HELP };
  else if (key === '/') Object.assign(state, { isTyping: true, reader: undefined });
  else if (key === 'r') expireAll(state);
  else if (key === 'p' && list.source !== state.projects) open(state, new List(state.projects));
  else if ((key === 'enter' || key === 'v') && list.selected?.read) state.reader ??= { top: 0 };
  else if ((key === 'n' || key === 'N') && reader && !reader.blocks) {
    list.cursor += key === 'n' ? 1 : -1;
    reader.top = 0;
  }
}

function goBack(state: State, key: string): void {
  const list = currentList(state);
  if (state.reader) state.reader = undefined;
  else if (key === 'escape' && list.query !== '') list.search('');
  else state.opened.pop();
}

async function act(state: State, action: Action): Promise<void> {
  const outcome = await action.run();
  if (outcome.notice) state.notice = { text: outcome.notice, tone: outcome.hasWritten ? 'green' : 'yellow' };
  if (outcome.open) open(state, new List(outcome.open));
  if (outcome.show) state.reader = { top: 0, blocks: outcome.show };
  if (outcome.hasWritten) {
    state.reader = undefined;
    expireAll(state);
  }
  if (outcome.filter) {
    Object.assign(state, { project: outcome.filter.project, opened: [] });
    for (const list of state.tabs) list.search(list.query);
  }
}

function open(state: State, list: List): void {
  state.opened.push(list);
  state.reader = undefined;
}

function expireAll({ tabs, opened }: State): void {
  for (const list of [...tabs, ...opened]) list.expire();
}
