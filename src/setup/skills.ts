import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '../system/environment.ts';
import { PACKAGE_ROOT } from '../system/places.ts';
import { readOverride } from '../system/prompts.ts';
import { OWN_MARK, type OwnFile } from './own-files.ts';

const SOURCE = join(PACKAGE_ROOT, 'plugin', 'skills');

/** The plugin's skills as files in an agent's folder. A file of a skill's name beside the config takes its place. */
export function skillFiles(env: Environment, folder: string): OwnFile[] {
  return readdirSync(SOURCE).map((name) => {
    const shipped = readFileSync(join(SOURCE, name, 'SKILL.md'), 'utf8');
    const own = readOverride(env, name) ?? shipped;
    // No agent loads a skill without frontmatter.
    const head = own.startsWith('---') ? '' : (/^---\n.*?\n---\n+/s.exec(shipped)?.[0] ?? '');
    const mark = `<!-- ${OWN_MARK}. To change it, put ${name}.md beside Daybook's config and run that again. -->`;
    return {
      path: join(folder, name, 'SKILL.md'),
      text: `${head}${own.trimEnd()}\n\n${mark}\n`,
      purpose: `the skill "${name}"`,
    };
  });
}
