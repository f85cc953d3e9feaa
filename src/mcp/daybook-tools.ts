import type { ToolSet } from '../operations/tool.ts';
import type { Environment } from '../system/environment.ts';
import { loadPrompt } from '../system/prompts.ts';
import { checkpointTool } from './tools/checkpoint.ts';
import { readTool } from './tools/read.ts';
import { recordTool } from './tools/record.ts';
import { reflectTool } from './tools/reflect.ts';
import { resumeTool } from './tools/resume.ts';
import { searchTool } from './tools/search.ts';
import { whyTool } from './tools/why.ts';

export function daybookTools(env: Environment): ToolSet {
  return {
    serverName: 'daybook',
    instructions: loadPrompt(env, 'mcp-instructions'),
    tools: [recordTool, checkpointTool, searchTool, readTool, resumeTool, whyTool, reflectTool].flat(),
  };
}
