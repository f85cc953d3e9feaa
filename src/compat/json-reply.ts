import { defusedJson } from '../entry/frame.ts';
import type { ToolReply } from '../operations/tool.ts';

/** The predecessors' tools answer in JSON text. MCP's structured copy has to be an object, so a list is its `result`. */
export function jsonReply(value: object): ToolReply {
  const text = defusedJson(value);
  return { text, data: Array.isArray(value) ? { result: JSON.parse(text) } : JSON.parse(text) };
}
