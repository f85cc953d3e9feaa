// PLACEHOLDER
import type { ToolSet } from '../operations/tool.ts';

export const TOOL_SETS = {} as Record<'task-journal' | 'shoal', ToolSet>;
