import type * as z from 'zod';
import type { Store } from '../journal/store.ts';

export interface ToolReply {
  /** Short, for the model. */
  text: string;
  /** In the command line's JSON shapes. */
  data: object;
  /** Keys that are added to `data`, or replace its own, when a model may see it in place of the text. */
  forModel?: object;
}

/** An operation as MCP offers it. Daybook's own tools and its predecessors' share this shape, and one server. */
export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  title: string;
  description: string;
  input: Input;
  /** A tool that writes only ever adds to the journal. */
  isReadOnly: boolean;
  run(store: Store, input: z.output<Input>): Promise<ToolReply>;
}

export interface ToolSet {
  serverName: string;
  instructions?: string;
  tools: Tool[];
}

/** Infers the type of `run`'s input from the schema. */
export function defineTool<Input extends z.ZodObject>(tool: Tool<Input>): Tool {
  return tool;
}
