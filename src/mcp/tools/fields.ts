import * as z from 'zod';

/** Models give a single value as often as a list of one. */
export const oneOrMore = z.union([z.string(), z.array(z.string())]);
