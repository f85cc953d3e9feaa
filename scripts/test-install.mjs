// Installs the committed package in every way that a user might, outside the checkout, and uses each installation.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';

const root = join(import.meta.dirname, '..');
const scratch = mkdtempSync(join(tmpdir(), 'daybook-install-'));
const run = (program, args, options) =>
  execFileSync(program, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'], ...options });

// npm keeps its own settings, to reach the registry, but not those of the `npm run` that started this.
const npmVars = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(config_(local_|global_)?prefix|package|lifecycle)/.test(name)),
);
const npm = (args, cwd) => run('npm', [...args, '--no-audit', '--no-fund', '--prefer-offline'], { cwd, env: npmVars });

const CONSUMER = `import { openJournal } from 'daybook';
const [entry] = await openJournal().search('worker');
const summary: string | undefined = entry?.summary;
// @ts-expect-error: an entry needs a summary
const wrong = () => openJournal().write({});
console.log(summary, typeof wrong);
`;

try {
  const clone = join(scratch, 'clone');
  run('git', ['clone', '--quiet', root, clone]);
  const gitUrl = `git+${pathToFileURL(clone)}`;
  check('global, from a fresh clone', installGlobally('.', clone));
  const tarball = join(scratch, npm(['pack', '--pack-destination', scratch], clone).trim().split('\n').at(-1));
  for (const [name, source] of [
    ['a tarball', tarball],
    ['a git URL', gitUrl],
  ]) {
    check(`global, from ${name}`, installGlobally(source, scratch));
    check(`local, from ${name}`, installLocally(source));
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

function installGlobally(source, cwd) {
  const prefix = mkdtempSync(join(scratch, 'prefix-'));
  npm(['install', '--global', '--prefix', prefix, source], cwd);
  return { bin: join(prefix, 'bin') };
}

function installLocally(source) {
  const project = mkdtempSync(join(scratch, 'project-'));
  writeFileSync(join(project, 'package.json'), '{"type":"module","private":true}');
  npm(['install', source], project);
  return { bin: join(project, 'node_modules/.bin'), project };
}

function check(title, { bin, project }) {
  const home = join(mkdtempSync(join(scratch, 'user-')), 'my home');
  mkdirSync(home);
  const env = { HOME: home, PATH: [bin, dirname(process.execPath), '/usr/bin', '/bin'].join(':') };
  const daybook = (...args) => run(join(bin, 'daybook'), args, { cwd: home, env });
  daybook('write', '--summary', 'Build the CSV in a worker.');
  assert.match(daybook('search', 'why workers?'), /Build the CSV/);
  assert.match(daybook('context'), /rejection/);
  assert.match(daybook('digest'), /Build the CSV/);
  if (project) {
    writeFileSync(join(project, 'use.ts'), CONSUMER);
    const types = ['--typeRoots', join(root, 'node_modules/@types'), '--types', 'node'];
    run(join(root, 'node_modules/.bin/tsc'), ['--strict', '--module', 'nodenext', ...types, 'use.ts'], {
      cwd: project,
    });
    assert.match(run(process.execPath, ['use.js'], { cwd: project, env }), /Build the CSV/);
  }
  console.log(`ok: ${title}`);
}
