// Times `daybook import` on invented data: tsx bench/import/run.ts [RECORDS] [SYSTEM…], after a build.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { PROGRAM_PATH } from '../../src/system/places.ts';
import { SOURCES } from './sources.ts';

const [count = '100000', ...named] = process.argv.slice(2);
console.log(`${count} records, Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
console.log('system\trun\twall s\tCPU s\tpeak MB');
for (const [system, record] of Object.entries(SOURCES)) {
  if (named.length > 0 && !named.includes(system)) continue;
  const home = mkdtempSync(join(tmpdir(), 'daybook-bench-'));
  try {
    for (let n = 0; n < Number(count); n++) {
      const [name, text] = record(n);
      const path = join(home, 'source', name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text, { flag: 'a' });
    }
    for (const run of ['imported', 'existing']) console.log([system, run, ...measure(home, system, run)].join('\t'));
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

function measure(home: string, system: string, counted: string): string[] {
  const probe = join(home, 'probe.cjs');
  writeFileSync(probe, "process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())));");
  const startedMs = performance.now();
  const args = ['--require', probe, PROGRAM_PATH, 'import', system, 'source', '--json'];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: home, env: { HOME: home }, encoding: 'utf8' });
  const wallMs = performance.now() - startedMs;
  if (JSON.parse(stdout || '{}')[counted] !== Number(count)) throw new Error(`${system} gave ${stdout}${stderr}`);
  const usage: NodeJS.ResourceUsage = JSON.parse(stderr.trim().split('\n').at(-1) ?? '');
  return [wallMs / 1000, (usage.userCPUTime + usage.systemCPUTime) / 1e6, usage.maxRSS / 1024].map((each) =>
    each.toFixed(0),
  );
}
