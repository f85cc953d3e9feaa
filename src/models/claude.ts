import { asObject, asText, parseJson } from '../system/json.ts';
import { type Backend, backendFailure } from './backend.ts';
import { runClient } from './run-client.ts';

/** The user's own Claude Code. Safe mode turns off hooks, MCP, CLAUDE.md and memory and, unlike `--bare`, keeps the login. */
export const ask: Backend = async (env, { instructions, input, schema, model = 'haiku', signal }) => {
  const { stdout, stderr } = await runClient(env, {
    program: 'claude',
    args: () => [
      ...['-p', '--safe-mode', '--no-session-persistence', '--tools', '', `--model=${model}`],
      ...[
        '--system-prompt-file',
        'instructions.md',
        '--output-format',
        'json',
        '--json-schema',
        JSON.stringify(schema),
      ],
    ],
    files: { 'instructions.md': instructions },
    // By itself it would try a refused call again for three minutes.
    vars: { CLAUDE_CODE_MAX_RETRIES: '0' },
    input,
    signal,
  });
  // With `verbose` among the user's settings it prints every message, and the result is the last.
  const result = asObject([parseJson(stdout)].flat().at(-1));
  // An API error has the subtype "success" too, so only `is_error` tells.
  if (result.is_error === false) return result.structured_output;
  throw backendFailure('claude', asText(result.result) ?? asText(result.subtype) ?? stderr);
};
