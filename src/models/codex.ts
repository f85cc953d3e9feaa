import { join } from 'node:path';
import { parse } from 'smol-toml';
import type { Environment } from '../system/environment.ts';
import { readText } from '../system/files.ts';
import { asObject, asText, type JsonObject, parseJson } from '../system/json.ts';
import { type Backend, backendFailure } from './backend.ts';
import { runClient } from './run-client.ts';

/** No one switch removes Codex's hooks and tools. As settings, the names that a release lacks do no harm. */
const SETTINGS = [
  ...['hooks', 'plugins', 'apps', 'shell_tool', 'multi_agent', 'goals', 'view_image', 'sleep_tool', 'memories'].map(
    (feature) => `features.${feature}=false`,
  ),
  'agents.enabled=false',
  'web_search="disabled"',
  'approval_policy="never"',
  'notify=[]',
  'project_doc_max_bytes=0',
  'skills.include_instructions=false',
];

/** The user's own Codex, with their provider and login. */
export const ask: Backend = async (env, { instructions, input, schema, model, signal }) => {
  const settings = [...SETTINGS, ...overrides(readUserConfig(env))];
  const { stdout, stderr } = await runClient(env, {
    program: 'codex',
    args: (folder) => [
      ...[
        'exec',
        '--json',
        '--ephemeral',
        '--skip-git-repo-check',
        '-s',
        'read-only',
        '--output-schema',
        'schema.json',
      ],
      ...(model ? [`--model=${model}`] : []),
      ...settings.flatMap((setting) => ['-c', setting]),
      ...['-c', `model_instructions_file=${JSON.stringify(join(folder, 'instructions.md'))}`],
      '-',
    ],
    files: { 'instructions.md': instructions, 'schema.json': JSON.stringify(schema, requireEveryField) },
    input,
    signal,
  });
  const events = stdout.split('\n').map((line) => asObject(parseJson(line)));
  if (!events.some(({ type }) => type === 'turn.completed')) {
    const failed = events.findLast(({ type }) => type === 'turn.failed');
    throw backendFailure(
      'codex',
      asText(asObject(failed?.error).message) ?? /^error\b[\s\S]*/im.exec(stderr)?.[0] ?? stderr,
    );
  }
  const message = events.map(({ item }) => asObject(item)).findLast(({ type }) => type === 'agent_message');
  return parseJson(asText(message?.text));
};

/** Codex takes no schema with an optional field. */
function requireEveryField(_key: string, value: unknown): unknown {
  const { type, properties } = asObject(value);
  return type === 'object' ? { ...asObject(value), required: Object.keys(asObject(properties)) } : value;
}

/** MCP servers can be turned off only one by one, and retries only for a provider that the user has defined. */
function overrides({ mcp_servers, model_providers }: JsonObject): string[] {
  const inEach = (table: unknown, settings: string): string =>
    `{${Object.keys(asObject(table)).map((name) => `${JSON.stringify(name)}={${settings}}`)}}`;
  return [
    `mcp_servers=${inEach(mcp_servers, 'enabled=false')}`,
    `model_providers=${inEach(model_providers, 'request_max_retries=0,stream_max_retries=0')}`,
  ];
}

function readUserConfig(env: Environment): JsonObject {
  const path = join(env.vars.CODEX_HOME || join(env.home, '.codex'), 'config.toml');
  const text = readText(path) ?? '';
  try {
    return parse(text, { integersAsBigInt: 'asNeeded' });
  } catch {
    // The parser's own message quotes the file, which may hold keys.
    throw backendFailure('codex', `${path} is not valid TOML`);
  }
}
