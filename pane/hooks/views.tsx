import type { Elements, RenderElement, RenderSurface } from 'claude-code';
import type { Entry, Period, Query, Shown } from '../types';

type Kit = Pick<Elements[RenderSurface], 'Box' | 'Button' | 'Text'>;

interface ListActions {
  list(query: Query): unknown;
  open(id: string): unknown;
}

const PERIODS: Period[] = ['day', 'week', 'month', 'year', 'all'];

export function drawList(
  kit: Kit,
  { query, page, problem }: Shown,
  columns: number,
  { list, open }: ListActions,
): RenderElement {
  const { Box, Button, Text } = kit;
  const choice = (key: string, hotkey: string, change: Partial<Query>, isChosen = false): RenderElement => (
    <Button
      key={key}
      hotkey={hotkey}
      plain
      dimColor={!isChosen}
      onPress={() => list({ ...query, offset: 0, ...change })}
    >
      {key}
    </Button>
  );
  const first = page?.days[0]?.entries[0];
  return (
    <Box flexDirection="column">
      {page && (
        <Text wrap="truncate">
          <Text bold>{page.title}</Text>
          <Text dimColor>{` · ${page.scope} · ${page.total} ${page.total === 1 ? 'entry' : 'entries'}`}</Text>
        </Text>
      )}
      <Box columnGap={2} flexWrap="wrap">
        {PERIODS.map((period) => choice(period, period.charAt(0), { period }, period === query.period))}
        {choice(query.isHere ? 'all projects' : 'this project', 't', { isHere: !query.isHere })}
        {page?.previous && choice('previous', 'p', { date: page.previous })}
        {page?.next && choice('next', 'n', { date: page.next })}
        {choice('reload', 'r', {})}
      </Box>
      {problem && <Text color="error">{problem}</Text>}
      <Box flexDirection="column" overflowY="scroll">
        {!page && !problem && <Text dimColor>Reading the journal…</Text>}
        {page?.total === 0 && <Text dimColor>No entries here.</Text>}
        {page?.newer !== undefined && choice('newer entries', 'k', { offset: page.newer })}
        {page?.days.map(({ heading, entries }) => (
          <Box key={heading} flexDirection="column" marginTop={1}>
            <Text bold>{heading}</Text>
            {entries.map(({ id, time, type, project, summary }) => {
              const label = [time, !query.isHere && project, type !== 'note' && type].filter(Boolean).join(' ');
              return (
                <Button key={`entry ${id}`} plain autoFocus={id === first?.id || undefined} onPress={() => open(id)}>
                  <Text dimColor>{`${label} `}</Text>
                  {shorten(summary, 2 * columns - label.length)}
                </Button>
              );
            })}
          </Box>
        ))}
        {page?.older !== undefined && choice('older entries', 'j', { offset: page.older })}
      </Box>
      {page && <Text dimColor>{page.sync.text}</Text>}
      {page?.sync.problem && <Text color="warning">{page.sync.problem}</Text>}
    </Box>
  );
}

/** The body stays plain text: as Markdown, an entry could show links and pictures. */
export function drawEntry(
  { Box, Button, Text }: Kit,
  entry: Entry,
  { back, send }: Record<'back' | 'send', () => unknown>,
): RenderElement {
  return (
    <Box flexDirection="column">
      <Box columnGap={2}>
        <Button key="back" hotkey="b" plain autoFocus onPress={back}>
          back
        </Button>
        <Button key="send" hotkey="s" plain onPress={send}>
          send to the prompt
        </Button>
      </Box>
      <Box flexDirection="column" overflowY="scroll" marginTop={1}>
        <Text bold>{entry.summary}</Text>
        <Text dimColor>{entry.facts}</Text>
        <Text>{`\n${entry.body}`}</Text>
      </Box>
    </Box>
  );
}

function shorten(text: string, length: number): string {
  const characters = [...text];
  return characters.length > length ? `${characters.slice(0, Math.max(length, 20) - 1).join('')}…` : text;
}
