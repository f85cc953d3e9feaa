import Anthropic from '@anthropic-ai/sdk';
import { transformJSONSchema } from '@anthropic-ai/sdk/lib/transform-json-schema';
import { describeError } from '../system/errors.ts';
import { parseJson } from '../system/json.ts';
import { type Backend, backendFailure } from './backend.ts';

const REPLY_TOKENS = 8192;

/** Anthropic's Messages API, with the key from the environment and from nowhere else. */
export const ask: Backend = async ({ vars }, { instructions, input, schema, model = 'claude-haiku-4-5', signal }) => {
  if (!vars.ANTHROPIC_API_KEY) throw backendFailure('api', 'ANTHROPIC_API_KEY is not set');
  const client = new Anthropic({
    apiKey: vars.ANTHROPIC_API_KEY,
    authToken: null,
    baseURL: vars.ANTHROPIC_BASE_URL || null,
    maxRetries: 0,
    openTelemetry: false,
  });
  const message = await client.messages
    .create(
      {
        model,
        max_tokens: REPLY_TOKENS,
        system: instructions,
        messages: [{ role: 'user', content: input }],
        output_config: { format: { type: 'json_schema', schema: transformJSONSchema(schema) } },
      },
      { signal },
    )
    .catch((error) => {
      throw backendFailure('api', describeError(error));
    });
  // A proxy's login page also comes with status 200.
  return parseJson(message.content?.find((block) => block.type === 'text')?.text);
};
