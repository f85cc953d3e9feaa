import { Text } from 'ink';
import type { ReactElement } from 'react';
import type { Span } from '../source.ts';

interface Props {
  /** Already printable. */
  spans: Span[];
  /** Where a word starts like one of these, it is underlined. */
  query?: string;
  isSelected?: boolean;
}

export function Line({ spans, query = '', isSelected }: Props): ReactElement {
  const words = query.match(/[\p{L}\p{N}]{2,}/gu)?.slice(0, 20);
  const matches = words && new RegExp(`(?<![a-z])(${words.join('|')})`, 'iu');
  const parts = spans.flatMap(({ text, tone }) =>
    (matches ? text.split(matches) : [text]).map((part, index) => ({ part, tone, isMatch: index % 2 === 1 })),
  );
  return (
    <Text wrap="truncate" inverse={isSelected}>
      {parts.map(({ part, tone, isMatch }, index) => (
        <Text
          key={index}
          bold={tone === 'bold'}
          dimColor={tone === 'dim' && !isSelected}
          color={isSelected || tone === 'bold' || tone === 'dim' ? undefined : tone}
          underline={isMatch}
        >
          {part}
        </Text>
      ))}
      {parts.every(({ part }) => part === '') && ' '}
    </Text>
  );
}
