// npm run bench [-- SIZE…]   Times the installed program on seeded journals. docs/performance.md has the method.
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import which from 'which';
import { type BenchHome, type Command, createHome, installPackage, median, memoryProbe, timeMs } from './bench-home.ts';

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 21);
const QUESTION = 'why did we move the invoice export to a worker thread after the timeout?';
const PROMPT = 'Please add a retry to the payment upload, and cache the cart so that the request is faster.';

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1000, 10_000, 100_000];
const scratch = mkdtempSync(join(tmpdir(), 'daybook-bench-'));
try {
  const program = installPackage(scratch);
  console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}, medians of ${ROUNDS} rounds`);
  for (const size of sizes) {
    console.log(`\n${size.toLocaleString('en-US')} entries`);
    await measure(program, createHome(join(scratch, `home-${size}`), size));
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

async function measure(program: string, home: BenchHome): Promise<void> {
  let sessions = 0;
  const daybook = (...args: string[]): Command => ({ argv: [process.execPath, program, ...args] });
  // A new session each time, or the guard would have nothing left to say.
  const hook = (payload: object, session_id = `bench-${sessions++}`): Command => ({
    ...daybook('hook', 'claude'),
    input: JSON.stringify({ session_id, cwd: home.cwd, ...payload }),
  });
  const reads: Record<string, () => Command> = {
    'node -e 0': () => ({ argv: [process.execPath, '-e', '0'] }),
    'a hook with nothing to do': () => hook({ hook_event_name: 'Stop' }, 'bench'),
    'prompt hook with the guard': () => hook({ hook_event_name: 'UserPromptSubmit', prompt: PROMPT }),
    'session start': () => hook({ hook_event_name: 'SessionStart', source: 'startup' }),
    list: () => daybook('list'),
    todo: () => daybook('todo'),
    'task pack': () => daybook('task', 'pack', home.task),
    search: () => daybook('search', QUESTION),
    ...(which.sync('rg', { nothrow: true }) && {
      'rg -li': () => ({ argv: [which.sync('rg'), '-li', 'invoice', home.journal] }),
    }),
  };
  const writes: Record<string, () => Command> = {
    write: () => daybook('write', '--summary', 'Moved the invoice export to a worker.', '--body', 'It timed out.'),
    'search after a write': reads.search as () => Command,
    'write again': () => daybook('write', '--summary', 'Added a retry to the upload.', '--body', 'It dropped.'),
    'prompt hook after a write': reads['prompt hook with the guard'] as () => Command,
  };

  const probe = memoryProbe(home);
  const probed = { ...home, env: probe.env };
  // The index trusts a folder only once it has been still for two seconds.
  await sleep(2100);
  report('cold index build', `${(timeMs(probed, daybook('list')) / 1000).toFixed(1)} s`, probe.readMb());

  const times = new Map<string, number[]>();
  for (const commands of [reads, { 'node -e 0': reads['node -e 0'] as () => Command, ...writes }]) {
    times.clear();
    for (let round = 0; round < ROUNDS; round++) {
      for (const [name, command] of Object.entries(commands))
        times.set(name, [...(times.get(name) ?? []), timeMs(home, command())]);
    }
    for (const [name, command] of Object.entries(commands)) {
      const ms = median(times.get(name) ?? []);
      timeMs(probed, command());
      const multiple = (ms / median(times.get('node -e 0') ?? [])).toFixed(2);
      if (name !== 'write again')
        report(name, `${ms.toFixed(0)} ms  ${multiple.padStart(5)}×`, name === 'rg -li' ? undefined : probe.readMb());
    }
    if (commands === reads) await measureMcp(program, probed, probe.readMb);
  }
  const failures = join(home.env.HOME ?? '', '.local/state/daybook/failures.log');
  if (existsSync(failures))
    console.log(`Hooks failed, so their times are not to be trusted:\n${readFileSync(failures, 'utf8')}`);
}

async function measureMcp(program: string, { cwd, env }: BenchHome, readMb: () => number): Promise<void> {
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [program, 'mcp'], cwd, env }));
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const startMs = performance.now();
    const { isError } = await client.callTool({ name: 'search', arguments: { query: QUESTION } });
    if (isError) throw new Error('The search tool failed.');
    times.push(performance.now() - startMs);
  }
  await client.close();
  report('MCP search, server running', `${median(times).toFixed(1)} ms`, readMb());
}

function report(name: string, time: string, megabytes?: number): void {
  console.log(`  ${name.padEnd(28)}${time.padStart(16)}${megabytes ? `${megabytes.toFixed(0).padStart(6)} MB` : ''}`);
}
