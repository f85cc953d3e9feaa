// PLACEHOLDER
import type { Handler } from './handlers.ts';

export const handle: Handler = async () => undefined;
