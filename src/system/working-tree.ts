import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readlinkSync, type Stats } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import type { Environment } from './environment.ts';
import { type GitOptions, gitOutput } from './git.ts';
import { isWithin, realPath } from './places.ts';

/** A larger file that git has not hashed yet is known by its size and time. */
const HASHED_LIMIT_BYTES = 32 * 1024 * 1024;
const SUBMODULE_MODE = '160000';

export interface TreeOptions extends Pick<GitOptions, 'timeoutMs'> {
  /** A folder that does not count, should it lie in the repository: the journal. */
  except?: string;
}

/** The files that differ from HEAD or are new, relative to `root`. Undefined when git cannot tell. */
export function uncommittedFiles(env: Environment, root: string, options: TreeOptions = {}): string[] | undefined {
  const rows = listPaths(env, root, ['status', '--porcelain', '--no-renames', '--untracked-files=all'], options);
  return rows && [...new Set(rows.map((row) => row.slice(3)))].sort();
}

/**
 * A hash of the content of every file that git does not ignore, or with `trackedOnly` of those that it tracks.
 * Staging and committing leave it as it is. Nothing is written to the repository.
 */
export function codeFingerprint(
  env: Environment,
  root: string,
  options: TreeOptions & { trackedOnly?: boolean } = {},
): string | undefined {
  const staged = listPaths(env, root, ['ls-files', '--stage'], options);
  const others = options.trackedOnly ? [] : ['--others', '--exclude-standard'];
  const changed = listPaths(env, root, ['ls-files', '--modified', ...others], options);
  if (!staged || !changed) return undefined;

  const contents = new Map<string, string | undefined>();
  const unhashed = new Set(changed.map((path) => path.replace(/\/$/, '')));
  for (const row of staged) {
    const [, mode, blob, path = ''] = /^(\d+) (\w+) \d\t(.*)$/s.exec(row) ?? [];
    contents.set(path, blob);
    if (mode === SUBMODULE_MODE || mode === '120000') unhashed.add(path);
  }
  const plain: string[] = [];
  for (const path of unhashed) {
    const stats = statsOf(join(root, path));
    if (stats === undefined) contents.delete(path);
    else if (stats.isFile() && stats.size <= HASHED_LIMIT_BYTES && !/^"|[\r\n]/.test(path)) plain.push(path);
    else contents.set(path, describeSpecial(env, join(root, path), stats, options));
  }
  // Git's own hash, so that a file is the same before and after it is staged, whatever filters apply.
  const input = plain.map((path) => `${path}\n`).join('');
  const blobs = input && gitOutput(env, root, ['hash-object', '--stdin-paths'], { ...options, input });
  if (blobs === undefined) return undefined;
  const hashes = blobs.split('\n');
  for (const [index, path] of plain.entries()) contents.set(path, hashes[index]);
  const lines = [...contents].map(([path, content]) => `${path}\0${content}\0`).sort();
  return createHash('sha256').update(lines.join('')).digest('hex').slice(0, 16);
}

/**
 * When each file that git does not ignore was last written, moved or deleted, by its path from `root`. Deletions
 * that were committed count from `sinceMs` on. A deleted file has the time at which its folder last changed.
 */
export function changeTimes(
  env: Environment,
  root: string,
  sinceMs: number,
  options: TreeOptions = {},
): Map<string, number> | undefined {
  const present = listPaths(env, root, ['ls-files', '--cached', '--others', '--exclude-standard'], options);
  if (!present) return undefined;
  const then = `HEAD@{${new Date(sinceMs - 1000).toISOString()}}`;
  const deletedSince = (commit: string): string[] | undefined =>
    listPaths(env, root, ['diff', '--name-only', '--no-renames', '--diff-filter=D', commit], options);
  const paths = [...present, ...(deletedSince(then) ?? deletedSince('HEAD') ?? [])];
  return new Map(paths.map((path) => [path, changeTime(env, join(root, path), sinceMs, options)]));
}

function changeTime(env: Environment, path: string, sinceMs: number, options: TreeOptions): number {
  const stats = statsOf(path);
  if (stats?.isDirectory() && existsSync(join(path, '.git'))) {
    return [...(changeTimes(env, path, sinceMs, options)?.values() ?? [])].reduce((a, b) => Math.max(a, b), 0);
  }
  let nearest = stats;
  for (let folder = dirname(path); nearest === undefined; folder = dirname(folder)) nearest = statsOf(folder);
  // Unlike mtime, this moves on `mv` and `cp -p` too.
  return nearest.ctimeMs;
}

function describeSpecial(env: Environment, path: string, stats: Stats, options: TreeOptions): string | undefined {
  if (stats.isSymbolicLink()) return readlinkSync(path);
  if (!stats.isDirectory()) return `${stats.size} ${stats.mtimeMs}`;
  return existsSync(join(path, '.git')) ? codeFingerprint(env, path, options) : undefined;
}

function listPaths(env: Environment, root: string, args: string[], options: TreeOptions): string[] | undefined {
  const except = options.except && realPath(options.except);
  const excluded =
    except && except !== root && isWithin(root, except) ? [`:(exclude,literal)${relative(root, except)}`] : [];
  return gitOutput(env, root, [...args, '-z', '--', ...excluded], options)
    ?.split('\0')
    .filter(Boolean);
}

function statsOf(path: string): Stats | undefined {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}
