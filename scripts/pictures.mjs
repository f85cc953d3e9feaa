// Makes docs/images from `daybook demo`.
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { launchBrowser } from './browser.mjs';

const root = join(import.meta.dirname, '..');
const images = join(root, 'docs/images');
const COLUMNS = 100;
const COLOURS = { note: '#8f8c84', typed: '#7ccbbb', strong: '#ffffff', plain: '#c9c6be' };

const demo = JSON.parse(execFileSync(process.execPath, [join(root, 'bin/daybook.cjs'), 'demo', '--json']));
mkdirSync(images, { recursive: true });
const browser = await launchBrowser();
try {
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 } });
  await page.goto(pathToFileURL(demo.digest).href);
  const { y, height } = await page.locator('.figures').boundingBox();
  const clip = { x: 0, y: 0, width: 1200, height: y + height + 32 };
  await page.screenshot({ path: join(images, 'digest.png'), fullPage: true, clip });
  writeFileSync(join(images, 'terminal.svg'), drawTerminal(terminalLines(demo)));
} finally {
  await browser.close();
  rmSync(demo.folder, { recursive: true });
}

function terminalLines({ search, guard }) {
  const hits = search.hits.flatMap(({ id, date, type, project, summary }) => [
    ['note', `${id.slice(-7)}  ${date.slice(0, 10)}  ${type}  ${project}`],
    ['strong', `  ${summary}`],
    ['plain', ''],
  ]);
  return [
    ['typed', `$ daybook search "${search.question}"`],
    ...hits,
    ['note', '# Later, someone asks an agent:'],
    ['typed', `> ${guard.prompt}`],
    ['note', '# Before it starts, Daybook tells it:'],
    ...guard.text.split('\n').map((line) => [line.startsWith('<') ? 'note' : 'plain', line]),
  ];
}

function drawTerminal(lines) {
  const wrap = (text) => text.match(new RegExp(`.{1,${COLUMNS}}(?= |$)`, 'g')) ?? [''];
  const rows = lines.flatMap(([colour, text]) => wrap(text).map((row, at) => [colour, at === 0 ? row : ` ${row}`]));
  const texts = rows.map(([colour, row], at) => {
    const text = row.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
    return `<text x="24" y="${38 + at * 22}" fill="${COLOURS[colour]}" xml:space="preserve">${text}</text>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="900" height="${rows.length * 22 + 44}" font-size="14" font-family="ui-monospace, Menlo, Consolas, monospace">
<title>A search, and the guard's warning</title>
<rect width="100%" height="100%" rx="8" fill="#171816"/>
${texts.join('\n')}
</svg>
`;
}
