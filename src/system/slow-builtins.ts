import { createRequire } from 'node:module';

// Each of these takes milliseconds to load, and a hook or a query mostly passes by the code that needs it.
const load = createRequire(import.meta.filename);

export const childProcess = (): typeof import('node:child_process') => load('node:child_process');
export const crypto = (): typeof import('node:crypto') => load('node:crypto');
