// Times `daybook backfill` on one invented Claude Code transcript: tsx bench/backfill/run.ts [MEGABYTES], after a build.
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { PROGRAM_PATH } from '../../src/system/places.ts';
import { createHome, memoryProbe } from '../speed/bench-home.ts';

const TURNS_A_DAY = 400;
const PROSE = 'The handler reads each row, checks it against the schema, and hands it on to the writer. ';
const OUTPUT = 'src/export/writer.ts:120:  const row = await reader.next("id", "total");\n';

/** The sizes in a turn: of the tools' output, which is most of a real transcript, and of the reply. */
const SHAPES = {
  'tool output': { outputLines: 200, sentences: 8 },
  'small rows': { outputLines: 4, sentences: 2 },
  'all prose': { outputLines: 4, sentences: 200 },
};

const megabytes = Number(process.argv[2] ?? 500);
console.log(`${megabytes} MB, Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
console.log('shape\trun\tentries\twall s\tCPU s\tMB/s wall\tMB/s CPU\tpeak MB');
for (const [name, shape] of Object.entries(SHAPES)) {
  const scratch = mkdtempSync(join(tmpdir(), 'daybook-bench-'));
  try {
    const home = createHome(scratch, 0);
    const path = join(scratch, '.claude/projects/bench/session.jsonl');
    mkdirSync(dirname(path), { recursive: true });
    for (let day = 0; day === 0 || statSync(path).size < megabytes * 1e6; day++) {
      const turns = Array.from({ length: TURNS_A_DAY }, (_, turn) => turnRows(home.cwd, day, turn, shape));
      appendFileSync(path, turns.join(''));
    }
    const memory = memoryProbe(home);
    const [clock, cpuFile] = [join(scratch, 'clock.cjs'), join(scratch, 'cpu.json')];
    const noteCpu = `require('fs').writeFileSync(${JSON.stringify(cpuFile)}, JSON.stringify(process.cpuUsage()))`;
    writeFileSync(clock, `process.on('exit', () => ${noteCpu});`);
    for (const run of ['first', 'again']) {
      const startedMs = performance.now();
      const args = ['--require', clock, PROGRAM_PATH, 'backfill', '--json'];
      const stdout = execFileSync(process.execPath, args, { env: memory.env, encoding: 'utf8', stdio: 'pipe' });
      const { user, system }: NodeJS.CpuUsage = JSON.parse(readFileSync(cpuFile, 'utf8'));
      const seconds = [(performance.now() - startedMs) / 1000, (user + system) / 1e6];
      const figures = [...seconds, ...seconds.map((each) => statSync(path).size / 1e6 / each), memory.readMb()];
      console.log([name, run, JSON.parse(stdout).entries, ...figures.map((each) => each.toFixed(1))].join('\t'));
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function turnRows(cwd: string, day: number, turn: number, shape: (typeof SHAPES)['small rows']): string {
  const tool = (name: string, input: object): [string, unknown][] => {
    const id = `toolu_${day}_${turn}_${name}`;
    return [
      ['assistant', [{ type: 'tool_use', id, name, input }]],
      ['user', [{ type: 'tool_result', tool_use_id: id, content: OUTPUT.repeat(shape.outputLines) }]],
    ];
  };
  const decision = turn % 100 === 0 ? `I decided to shard table${day}x${turn} by key${day}x${turn}.` : '';
  const file_path = join(cwd, `src/part-${turn % 40}.ts`);
  const rows: [string, unknown][] = [
    ['user', `Speed up part ${turn} of the export`],
    ...tool('Read', { file_path }),
    ...tool('Edit', { file_path }),
    ...tool('Bash', { command: `npm test -- part-${turn % 40}` }),
    ['assistant', [{ type: 'text', text: `${PROSE.repeat(shape.sentences)}\n\n${decision}` }]],
  ];
  return rows
    .map(([type, content], index) => {
      const timestamp = new Date(Date.UTC(2025, 0, 1 + day, 9, turn, index)).toISOString();
      const uuid = `00000000-0000-4000-8000-${String(day * 1e6 + turn * 10 + index).padStart(12, '0')}`;
      const message = { role: type, content };
      const row = { parentUuid: uuid, isSidechain: false, type, message, uuid, timestamp, cwd, sessionId: 'session' };
      return `${JSON.stringify({ ...row, userType: 'external', version: '2.1.358', gitBranch: 'main' })}\n`;
    })
    .join('');
}
