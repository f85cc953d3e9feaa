const body = (length, seed) =>
  Array.from({ length }, (_, at) => 'aB3dE5gH7jK9mN2pQ4sT6vW8yZ'[(at * 7 + seed) % 26]).join('');

const plant = (secret, around = (text) => text) => ({ secret, text: around(secret) });

/** Made-up secrets. They are put together here so that no scanner finds one in the repository. */
export const SECRETS = {
  github: plant(`ghp_${body(36, 1)}`),
  anthropic: plant(`sk-ant-api03-${body(93, 2)}AA`),
  awsKeyId: plant(`AKIA${body(16, 3).toUpperCase()}`),
  awsSecret: plant(body(40, 4), (text) => `aws_secret_access_key = ${text}`),
  slackHook: plant(body(24, 5), (text) => `https://hooks.slack.com/services/T0A1B2C3D/B0A1B2C3D/${text}`),
  linear: plant(`lin_api_${body(40, 6)}`),
  assignment: plant('swordfish', (text) => `DB_PASSWORD=${text}`),
  quoted: plant('correct horse battery', (text) => `export API_KEY="${text}"`),
  yaml: plant('hunter22', (text) => `password: ${text}`),
  json: plant('opensesame', (text) => `{"client_secret": "${text}"}`),
  escapedJson: plant('letmeinnow', (text) => `"{\\"apiKey\\":\\"${text}\\"}"`),
  flag: plant('Tr0ub4dor', (text) => `mysql --password ${text}`),
  query: plant(body(20, 7), (text) => `https://example.com/feed?access_token=${text}`),
  bearer: plant(body(28, 8), (text) => `Authorization: Bearer ${text}`),
  basic: plant(`${body(18, 9)}==`, (text) => `Authorization: Basic ${text}`),
  jwt: plant(`eyJ${body(17, 10)}.eyJ${body(30, 11)}.${body(22, 12)}`),
  url: plant('p@ssw0rdy', (text) => `postgres://app:${text}@db.example.com/shop`),
  privateKey: plant(
    body(64, 13),
    (text) => `-----BEGIN RSA ${'PRIVATE'} KEY-----\n${text}\n-----END RSA PRIVATE KEY-----`,
  ),
  tornKey: plant(body(64, 14), (text) => `-----BEGIN OPENSSH ${'PRIVATE'} KEY-----\n${text}`),
};

/** All of them in one text, one to a line. */
export const SECRET_TEXT = Object.values(SECRETS)
  .map(({ text }) => text)
  .join('\n');

/** The names of the secrets that a text still holds. */
export function secretsIn(text) {
  return Object.entries(SECRETS).flatMap(([name, { secret }]) => (text.includes(secret) ? name : []));
}
