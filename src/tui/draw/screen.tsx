import { Box, renderToString } from 'ink';
import type { ReactElement } from 'react';
import { layOut } from '../layout.ts';
import type { Block, Span } from '../source.ts';
import { currentList, type Size, type State, shownText } from '../state.ts';
import { Header, Status } from './bars.tsx';
import { Line } from './line.tsx';
import { Rows } from './rows.tsx';
import { wrapBlocks } from './text.ts';

const RULE = { borderStyle: 'single', borderDimColor: true, borderBottom: false, borderRight: false } as const;

/** The whole screen, a line for each of its rows. */
export function drawScreen(state: State): string {
  const { reader, size } = state;
  const list = currentList(state);
  const layout = layOut(state);
  const { body, isSideBySide } = layout;
  const message = !reader && !list.selected && !list.isStale && emptyMessage(state);
  const { lines, hasMore } = message
    ? scrollText(message, { ...body, columns: body.columns - 2 }, { top: 0 })
    : scrollText(shownText(state) ?? [], layout.text ?? { columns: size.columns, rows: 0 }, reader ?? { top: 0 });
  const text = <Lines lines={lines} query={reader?.blocks || message ? '' : list.query} />;

  return renderToString(
    <Box flexDirection="column" width={size.columns} height={size.rows} overflow="hidden">
      <Header state={state} />
      <Box flexDirection={isSideBySide ? 'row' : 'column'} height={body.rows} flexShrink={0}>
        {reader || message ? (
          text
        ) : (
          <>
            <Box flexDirection="column" width={layout.list.columns} height={layout.list.rows} flexShrink={0}>
              <Rows list={list} size={layout.list} />
            </Box>
            {layout.text && (
              <Box {...RULE} borderTop={!isSideBySide} borderLeft={Boolean(isSideBySide)} flexGrow={1}>
                {text}
              </Box>
            )}
          </>
        )}
      </Box>
      <Status state={state} hasMore={hasMore && reader !== undefined} />
    </Box>,
    { columns: size.columns },
  );
}

function Lines({ lines, query }: { lines: Span[][]; query: string }): ReactElement {
  return (
    <Box flexDirection="column" paddingLeft={1}>
      {[...lines.entries()].map(([number, spans]) => (
        <Line key={number} spans={spans} query={query} />
      ))}
    </Box>
  );
}

/** The lines that are in view. It also brings `place` back within the text, whose length is only now known. */
function scrollText(
  blocks: Block[],
  { columns, rows }: Size,
  place: { top: number },
): { lines: Span[][]; hasMore: boolean } {
  const lines = wrapBlocks(blocks, columns, Math.max(0, place.top) + rows + 1);
  place.top = Math.max(0, Math.min(place.top, lines.length - rows));
  return { lines: lines.slice(place.top, place.top + rows), hasMore: lines.length > place.top + rows };
}

function emptyMessage(state: State): Block[] {
  const { query, source } = currentList(state);
  const within = state.project && source.isByProject ? ` in ${state.project}. Press p for another project` : '';
  const text = query.trim() ? `Nothing matches${within}.` : within ? `Nothing${within}.` : source.empty;
  return [{ text: `\n${text}`, isMarkdown: true }];
}
