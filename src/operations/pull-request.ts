import { readCheckpoint } from '../checkpoints/body.ts';
import { summaryLine } from '../entry/bullets.ts';
import type { Entry, EntryType } from '../entry/entry.ts';
import { listOpenItems } from '../journal/open-items.ts';
import {
  entrySection,
  type Found,
  findStanding,
  itemSection,
  type Layout,
  layOut,
  section,
} from '../journal/sections.ts';
import type { View } from '../journal/view.ts';
import type { Fitted } from '../system/budget.ts';
import { clipBytes, countOf, oneLine, printable } from '../system/text.ts';
import { type Task, taskFilter } from '../tasks/task.ts';

/** A task for a reviewer, who has no journal: what changed, why this way, and what shows that it works. */
export function describePullRequest(view: View, task: Task, layout: Layout): Fitted {
  const filter = taskFilter(task);
  const find = (...types: EntryType[]): Found => findStanding(view, { ...filter, types }, layout);
  const changes = find('checkpoint', 'note');
  const head = [
    `# ${clipBytes(oneLine(task.title), layout.detailBytes)}`,
    task.goal && clipBytes(printable(task.goal), layout.maxBytes / 6),
    task.outcome && `**Outcome:** ${clipBytes(oneLine(task.outcome), layout.detailBytes)}`,
  ];
  return layOut(layout, {
    head: head.filter(Boolean).join('\n\n'),
    sections: [
      {
        ...section(
          'What changed',
          changes.entries.map((entry) => changeBullet(entry, layout)),
          [0, 10],
        ),
        unlisted: changes.unlisted,
      },
      entrySection('Why this way', find('decision', 'redirect'), [1, 10], layout),
      entrySection('Rejected alternatives', find('rejection'), [3, 10], layout),
      entrySection('Constraints', find('constraint'), [4, 10], layout),
      entrySection('Findings', find('finding'), [20, 20], layout),
      entrySection('Verification', find('checkpoint', 'evidence'), [2, 10], layout),
      itemSection('Still open', listOpenItems(view, filter), [5, 5], layout),
    ],
    describeOmitted: (count) => `_${countOf(count, 'older item')} left out._`,
  });
}

function changeBullet(entry: Entry, layout: Layout): string {
  const done = entry.type === 'checkpoint' ? readCheckpoint(entry).done : [];
  const lines = done.map((text) => `  - ${clipBytes(oneLine(text), layout.detailBytes)}`);
  return [`- ${summaryLine(entry, layout)}`, ...lines].join('\n');
}
