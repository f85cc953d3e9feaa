import * as z from 'zod';
import { DaybookError } from '../../system/errors.ts';

const sources = z.array(z.string()).describe('IDs of the entries that show it.');
const rule = { text: z.string().describe('One imperative line.'), sources };
const violation = { rule: z.string().describe("A rule's ID, or a line of the user's instructions."), sources };
const project = z.string().describe('Only for a rule that holds in one project.');
const sharper = z.string().describe('A wording that is harder to miss.');

/** What a model hands back. Its content is checked when it is merged. */
export const PROPOSALS = z.object({
  summary: z.string(),
  rules: z.array(z.object({ ...rule, project: project.nullish(), scope: z.string().nullish() })).optional(),
  violations: z.array(z.object({ ...violation, sharper: sharper.nullish() })).optional(),
  contradictions: z.array(z.string()).optional(),
});

/** The same for a backend, which has to fill in every field. */
export const BACKEND_PROPOSALS = z.object({
  summary: z.string(),
  rules: z.array(z.object({ ...rule, project: project.nullable().default(null) })).default([]),
  violations: z.array(z.object({ ...violation, sharper: sharper.nullable().default(null) })).default([]),
  contradictions: z.array(z.string()).default([]),
});

export type Proposals = z.output<typeof PROPOSALS>;

const FORM =
  'They have the form {"summary": "…", "rules": [{"text": "…", "sources": ["ID"]}], "violations": [{"rule": "…", "sources": ["ID"]}]}.';

/** Proposals from the text of a file. */
export function parseProposals(text: string): Proposals {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new DaybookError('invalid', `The proposals are not JSON: ${(error as Error).message}.`, FORM);
  }
  return requireProposals(value);
}

export function requireProposals(value: unknown): Proposals {
  const { data, error } = PROPOSALS.safeParse(value);
  if (data) return data;
  const [issue] = error.issues;
  throw new DaybookError(
    'invalid',
    `The proposals are not valid at "${issue?.path.join('.')}": ${issue?.message}.`,
    FORM,
  );
}
