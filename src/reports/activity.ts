import { EVIDENCE_STATES, type EvidenceState } from '../entry/entry.ts';
import { isVerified } from '../entry/evidence.ts';
import { type Count, countBy } from '../journal/count-by.ts';
import type { Filter } from '../journal/filter.ts';
import { filterCondition } from '../journal/index/conditions.ts';
import type { View } from '../journal/view.ts';

export interface Activity {
  entries: number;
  by_week: Count[];
  by_project: Count[];
  by_agent: Count[];
  by_type: Count[];
  evidence: Record<EvidenceState | 'total' | 'verified', number> & {
    /** From 0 to 1, or null when there is no evidence. */
    verified_share: number | null;
  };
}

/** Counts alone, from the index: no entry is loaded. */
export function countActivity(view: View, filter: Filter): Activity {
  return {
    entries: view.count(filter),
    by_week: countBy(view, 'week', filter),
    by_project: countBy(view, 'project', filter),
    by_agent: countBy(view, 'agent', filter),
    by_type: countBy(view, 'type', filter),
    evidence: countEvidence(view, filter),
  };
}

function countEvidence(view: View, filter: Filter): Activity['evidence'] {
  const { sql, values } = filterCondition(filter);
  const rows = view.db.all<{ state: EvidenceState; count: number }>(
    `SELECT line.value ->> 'state' AS state, count(*) AS count
     FROM entries e JOIN texts t USING (n), json_each(t.json, '$.evidence') line
     WHERE e.type IN ('checkpoint', 'note') AND ${sql} GROUP BY 1`,
    ...values,
  );
  const sum = (some: typeof rows): number => some.reduce((total, { count }) => total + count, 0);
  const [total, verified] = [sum(rows), sum(rows.filter(isVerified))];
  const byState = EVIDENCE_STATES.map((state) => [state, sum(rows.filter((row) => row.state === state))]);
  return { total, verified, verified_share: total === 0 ? null : verified / total, ...Object.fromEntries(byState) };
}
