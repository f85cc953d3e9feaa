export type Period = 'day' | 'week' | 'month' | 'year' | 'all';

export type Query = { period: Period; isHere: boolean; date?: string; offset?: number };

/** What `daybook pane --json` prints. */
export type Page = {
  title: string;
  scope: string;
  total: number;
  days: { heading: string; entries: { id: string; time: string; type: string; project: string; summary: string }[] }[];
  previous?: string;
  next?: string;
  newer?: number;
  older?: number;
  sync: { text: string; problem?: string };
};

/** What `daybook pane ID --json` prints. */
export type Entry = { id: string; summary: string; facts: string; body: string; prompt: string };

export type Shown = { query: Query; page?: Page; entry?: Entry; problem?: string };

declare module 'claude-code' {
  interface PluginState {
    'daybook-pane': { shown: Shaped<Shown> };
  }
}
