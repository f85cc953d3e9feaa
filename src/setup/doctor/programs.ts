import { redactText } from '../../journal/redaction/redact.ts';
import type { Store } from '../../journal/store.ts';
import { gitOutput } from '../../system/git.ts';
import { openDatabase } from '../../system/sqlite.ts';
import { packageVersion } from '../../system/version.ts';
import { type Finding, fail, ok, warn } from './check.ts';

export function checkRuntime(): Finding {
  const db = openDatabase(':memory:');
  const sqlite = db.get<{ version: string }>('SELECT sqlite_version() AS version')?.version;
  db.close();
  return ok(`Daybook ${packageVersion()}, Node ${process.versions.node}, SQLite ${sqlite}`);
}

export function checkGit({ env, config }: Store): Finding {
  const version = gitOutput(env, '/', ['--version']);
  if (version) return ok(version);
  const report = config.sync === 'git' ? fail : warn;
  return report(
    'git cannot be run, so entries name no commit and nothing can sync.',
    'Install git, and put it on PATH.',
  );
}

export function checkRedactor(store: Store): Finding {
  const { redactor } = store.config;
  const sample = 'DB_PASSWORD=made-up-4-this-check';
  if (redactText(store, sample) === sample)
    return fail('A made-up password was not redacted.', 'Install Daybook again.');
  return ok(redactor ? `The built-in rules, then ${redactor}.` : 'The built-in rules.');
}
