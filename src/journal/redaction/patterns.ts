export const REDACTED = '[REDACTED]';

// Every repetition here is bounded or cannot backtrack, so that a megabyte of hostile text takes linear time.

const PRIVATE_KEY =
  /-----BEGIN [A-Z0-9 ]{0,40}PRIVATE KEY(?: BLOCK)?-----(?:(?:(?!-----BEGIN)[\s\S])*?-----END [A-Z0-9 ]{0,40}PRIVATE KEY(?: BLOCK)?-----|(?:(?:\s|\\n){1,20}[A-Za-z0-9+/=]{16,})+)/g;

const TOKEN = new RegExp(
  `(?<![A-Za-z0-9_-])(?:${[
    String.raw`eyJ[\w-]{6,}\.[\w-]{2,}\.[\w-]*`,
    String.raw`sk-(?=[\w-]{0,200}[\dA-Z])[\w-]{16,}`,
    String.raw`[sr]k_(?:live|test)_\w{16,}`,
    'gh[pousr]_[A-Za-z0-9]{20,}',
    String.raw`github_pat_\w{20,}`,
    String.raw`glpat-[\w-]{20,}`,
    String.raw`(?:AKIA|ASIA)[A-Z0-9]{16}\b`,
    String.raw`AIza[\w-]{35}`,
    String.raw`xox[abeoprs]-[\w-]{10,}`,
    '(?:npm|hf)_[A-Za-z0-9]{30,}',
  ].join('|')})`,
  'g',
);

const URL_PASSWORD = /(:\/\/[^\s/:@]{0,200}:)([^\s/]{1,400})(?=@[\w[])/g;
const URL_TOKEN = /(https?:\/\/)[\w.~%-]{20,400}(?=@\w)/g;
const AUTHORIZATION = /(authorization\\?["']?\s{0,9}[:=]\s{0,9}\\?["']?(?:bearer|basic|token)\s{1,9})([\w.~+/=-]+)/gi;
const BEARER = /(\bbearer\s{1,9})([\w~+/=-]+(?:\.[\w~+/=-]+)*)/gi;
const CURL_USER = /(\bcurl\b[^\n]{0,300}?\s(?:-u|--user)[ =]["']?[^\s:]{1,100}:)([^\s"']+)/g;

const SECRET_NAME =
  '(?:pass(?:word|wd|phrase)|[_.-]pass|[_.-]pwd|secret|token|credentials?|(?:api|access|private|secret|signing|encryption|master|account|license)[ _-]?key)(?:[_-]?(?:key|base|value|\\d{1,3})){0,2}';
const VALUE = String.raw`\\"[^"\n]{0,4000}\\"|"(?:[^"\\\n]|\\.){0,4000}"|'[^'\n]{0,4000}'|[^\s\`]+`;
const ASSIGNMENT = new RegExp(
  String.raw`(${SECRET_NAME})(\\?["']|\*\*|\`)?([ \t]{0,40}(?:=>|:=|[:=](?![:=]))(?:\*\*)?[ \t]{0,40}\`?)(${VALUE})`,
  'gi',
);
const FLAG = new RegExp(String.raw`(--[\w-]{0,40}?${SECRET_NAME} )(${VALUE})`, 'gi');

// What stands in for a secret, names where one is kept, or is a type.
const HARMLESS =
  /^(?:$|\[REDACTED|\$\{|\$\(|\$[A-Z_][A-Z\d_]*$|\$[a-z_]+$|\{\{|<[^>]*>|%\w+%$|[*.…•]+$|x+$|[[{(]$|\{"|(?:process\.env|os\.environ|env|secrets|config|this|self)[.[]|[\w.]+\((?:\)|["'\w.]*[),]?$)|(?:true|false|null|none|nil|undefined|string|str|number|boolean|required|optional|missing|empty|unset|unchanged|hidden|incorrect|invalid|expired|reset|include|omit|same-origin)[.?]?$)/i;

/** Secrets that show by their shape, or by the name that they are given. Running it twice changes nothing more. */
export function redactPatterns(text: string): string {
  const unlessHarmless = (match: string, before: string, value: string): string =>
    HARMLESS.test(value) ? match : before + REDACTED;
  return text
    .replace(PRIVATE_KEY, '[REDACTED PRIVATE KEY]')
    .replace(URL_PASSWORD, unlessHarmless)
    .replace(URL_TOKEN, `$1${REDACTED}`)
    .replace(TOKEN, REDACTED)
    .replace(AUTHORIZATION, unlessHarmless)
    .replace(BEARER, (match, before: string, value: string) => (looksRandom(value) ? before + REDACTED : match))
    .replace(CURL_USER, unlessHarmless)
    .replace(FLAG, (match, before: string, value: string) =>
      /^["']/.test(value) || looksRandom(value) ? before + redactValue(value) : match,
    )
    .replace(ASSIGNMENT, redactAssignment);
}

function redactAssignment(
  match: string,
  name: string,
  closing: string | undefined,
  operator: string,
  value: string,
  offset: number,
  text: string,
): string {
  const isQuoted = /^\\?["']/.test(value);
  const isVariable =
    /^[A-Z\d_]+$/.test(name) || /^\w?_/.test(text.slice(Math.max(0, offset - 1), offset + 1)) || name.includes('_');
  const endsLine = /^[ \t]*(?:\r?\n|$)/.test(text.slice(offset + match.length, offset + match.length + 40));
  // "token: refresh" is prose. A word after a colon is a secret only where the line reads as a setting.
  const readsAsSetting = endsLine && (isVariable || /pass/i.test(name));
  const isSecret =
    isQuoted || operator === '=' || readsAsSetting || looksRandom(value) || (isVariable && operator.includes('='));
  if (isSecret) return name + (closing ?? '') + operator + redactValue(value);
  // The value that was passed over may hold an assignment of its own.
  return match.slice(0, -value.length) + value.replace(ASSIGNMENT, redactAssignment);
}

/** Keeps the quotes around a value, and the punctuation after a bare one. */
function redactValue(value: string): string {
  const [, open = '', inner = '', close = ''] =
    /^(\\?["'])(.*)(\1)$/s.exec(value) ?? /^()(.*?)([,;"')}]{0,4})$/s.exec(value) ?? [];
  return HARMLESS.test(inner) || HARMLESS.test(value) ? value : open + REDACTED + close;
}

function looksRandom(value: string): boolean {
  const word = value.replace(/[.,;:!?)"']{1,4}$/, '');
  if (word.length < 6 || /^[\d.,-]{1,9}[a-z%]{0,7}$/.test(word) || /^[.~]?\//.test(word)) return false;
  return /[\d!@#$%^&+]/.test(word) || /^[A-Za-z]{20,}$/.test(word);
}
