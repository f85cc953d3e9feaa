import { type CallToolResult, McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { defuse } from '../entry/frame.ts';
import { openStore } from '../operations/open-store.ts';
import type { Tool, ToolSet } from '../operations/tool.ts';
import type { Environment } from '../system/environment.ts';
import { describeError } from '../system/errors.ts';
import { asObject, asText } from '../system/json.ts';
import { packageVersion } from '../system/version.ts';
import { agentOfClient, identifyCall, type ToolCall } from './caller.ts';
import { dataForModel } from './for-model.ts';

const CLIENT_INFO = 'io.modelcontextprotocol/clientInfo';

/** Serves tools on stdio until stdin closes. */
export function serve(env: Environment, { serverName, instructions, tools }: ToolSet): void {
  serveStdio(() => {
    const server = new McpServer({ name: serverName, version: packageVersion() }, { instructions });
    for (const tool of tools) {
      const { name, title, description, input: inputSchema, isReadOnly } = tool;
      // With these hints Codex runs a tool without asking.
      const annotations = { readOnlyHint: isReadOnly, destructiveHint: false, openWorldHint: false };
      server.registerTool(name, { title, description, inputSchema, annotations }, (input, { mcpReq }) => {
        const client = asObject(asObject(mcpReq.envelope)[CLIENT_INFO] ?? server.server.getClientVersion());
        return callTool(env, tool, { name, input, meta: asObject(mcpReq._meta), clientName: asText(client.name) });
      });
    }
    return server;
  });
}

async function callTool(env: Environment, tool: Tool, call: ToolCall): Promise<CallToolResult> {
  try {
    // A store for each call: the session, the folder and the config can all change while the server lives.
    const { cwd, caller } = identifyCall(env, call);
    const reply = await tool.run(openStore({ ...env, cwd }, caller), call.input);
    const structuredContent = agentOfClient(call.clientName) ? dataForModel(reply) : { ...reply.data };
    return { content: [{ type: 'text', text: reply.text }], structuredContent };
  } catch (error) {
    return { content: [{ type: 'text', text: defuse(describeError(error)) }], isError: true };
  }
}
