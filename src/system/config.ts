import type { Environment } from './environment.ts';
import { readText } from './files.ts';
import { configFile } from './places.ts';

interface Setting {
  default: string;
  meaning: string;
  choices?: readonly string[];
  isCount?: true;
}

const SWITCH = ['on', 'off'] as const;

export const SETTINGS = {
  journal_dir: { default: '~/agent-journal', meaning: 'the journal folder; DAYBOOK_DIR overrides it' },
  sync: { default: 'off', choices: ['off', 'git'], meaning: 'commit, pull and push the journal with git' },
  host: { default: "this machine's name", meaning: 'the machine named in entries; empty records none' },
  user: { default: 'your account name', meaning: 'the person named in entries; empty records none' },
  exclude: { default: '', meaning: 'projects or folders, comma-separated, where nothing is recorded or injected' },
  redactor: { default: '', meaning: 'a program that redacts each field further: text in, text out' },
  brief: { default: 'on', choices: SWITCH, meaning: "give a starting session the project's brief" },
  guard: { default: 'on', choices: SWITCH, meaning: 'raise dead ends and constraints that bear on a prompt or file' },
  remind: { default: 'on', choices: SWITCH, meaning: 'remind the agent when verified work went unrecorded' },
  handoff: { default: 'on', choices: SWITCH, meaning: 'write a handoff when a session that did something ends' },
  diary: { default: 'off', choices: SWITCH, meaning: "keep the client's compaction summary as a diary entry" },
  capture: {
    default: 'off',
    choices: ['off', 'offline', 'claude', 'codex', 'api'],
    meaning: 'classify each turn into entries, by wording or with that model backend',
  },
  model: { default: '', meaning: "the model for capture and reflection; empty takes the backend's default" },
  model_timeout_seconds: { default: '120', isCount: true, meaning: 'how long one model call may take' },
  model_daily_cap: { default: '100', isCount: true, meaning: 'the most model calls in a day' },
  rules_budget: { default: '30', isCount: true, meaning: 'the most rules in an instructions file' },
} as const satisfies Record<string, Setting>;

export type ConfigKey = keyof typeof SETTINGS;

type Value<Key extends ConfigKey> = (typeof SETTINGS)[Key] extends { choices: readonly (infer Choice)[] }
  ? Choice
  : string;

/** `host` and `user` are undefined unless they are set: their defaults come from the machine. */
export type Config = { [Key in Exclude<ConfigKey, 'host' | 'user'>]: Value<Key> } & { host?: string; user?: string };

/** Reads Agent Journal's `key=value` file. A value that is not allowed is reported, and the default stands. */
export function loadConfig(env: Environment): Config {
  const { host: _host, user: _user, ...withDefaults } = SETTINGS;
  const config: Record<string, string> = Object.fromEntries(
    Object.entries(withDefaults).map(([key, setting]) => [key, setting.default]),
  );
  const path = configFile(env);
  for (const line of (readText(path) ?? '').split(/\r\n?|\n/)) {
    const [key, text] = splitConfigLine(line) ?? [];
    if (key === undefined || text === undefined || !isConfigKey(key)) continue;
    const value = readValue(key, text);
    if (value === undefined)
      env.warn(`${path}: ${key} is "${text}", but must be ${allowedValues(key)}. It is ignored.`);
    else config[key] = value;
  }
  return config as Config;
}

export function splitConfigLine(line: string): [key: string, value: string] | undefined {
  const at = line.indexOf('=');
  return at < 0 ? undefined : [line.slice(0, at).trim().toLowerCase(), line.slice(at + 1).trim()];
}

export function isConfigKey(key: string): key is ConfigKey {
  return Object.hasOwn(SETTINGS, key);
}

/** The value as Daybook uses it, or undefined when the key does not allow it. */
export function readValue(key: ConfigKey, text: string): string | undefined {
  const setting: Setting = SETTINGS[key];
  if (/[\r\n]/.test(text)) return undefined;
  if (text === '') return key === 'host' || key === 'user' ? '' : setting.default;
  if (setting.choices) return setting.choices.find((choice) => choice === text.toLowerCase());
  return setting.isCount && !/^\d{1,9}$/.test(text) ? undefined : text;
}

export function allowedValues(key: ConfigKey): string {
  const setting: Setting = SETTINGS[key];
  if (setting.choices) return `one of ${setting.choices.join(', ')}`;
  return setting.isCount ? 'a whole number' : 'one line of text';
}
