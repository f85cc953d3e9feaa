import { currentList, type Size, type State } from './state.ts';

/** The tabs and their rule, and the status line. */
const CHROME_ROWS = 3;
const SIDE_BY_SIDE_COLUMNS = 130;
const STACKED_ROWS = 20;
const READING_COLUMNS = 110;

export interface Layout {
  body: Size;
  list: Size;
  /** The room for the text of the reader, or else of the preview. A small screen has no preview. */
  text?: Size;
  isSideBySide?: boolean;
}

export function layOut(state: State): Layout {
  const { columns } = state.size;
  const body = { columns, rows: Math.max(1, state.size.rows - CHROME_ROWS) };
  if (state.reader) return { body, list: body, text: { ...body, columns: Math.min(columns - 2, READING_COLUMNS) } };
  if (state.size.rows < STACKED_ROWS || !currentList(state).selected?.read) return { body, list: body };
  if (columns >= SIDE_BY_SIDE_COLUMNS) {
    const left = Math.round(columns * 0.56);
    return {
      body,
      list: { ...body, columns: left },
      text: { ...body, columns: columns - left - 3 },
      isSideBySide: true,
    };
  }
  // A short list leaves its room to the preview. Each row may have a heading.
  const upper = Math.min(Math.round(body.rows * 0.56), 2 * currentList(state).total + 1);
  return { body, list: { columns, rows: upper }, text: { columns: columns - 2, rows: body.rows - upper - 1 } };
}
