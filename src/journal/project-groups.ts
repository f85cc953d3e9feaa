import type { ProjectRef } from './filter.ts';

/**
 * Sorts things into one group for each project, keeping their order. One without a `repo` joins the repository of its
 * project's name, unless two repositories have that name.
 */
export function groupByProject<T extends ProjectRef>(things: T[]): T[][] {
  if (things.length === 1) return [things];
  const repos = new Map<string | undefined, Set<string>>();
  for (const { project, repo } of things) if (repo) repos.set(project, (repos.get(project) ?? new Set()).add(repo));
  return groupBy(things, ({ project, repo }) => {
    const [only, other] = repo ? [repo] : (repos.get(project) ?? []);
    return only && !other ? `repo ${only}` : `name ${project ?? ''}`;
  });
}

/** `indexBy` without the keys. */
export function groupBy<T>(things: T[], keyOf: (thing: T) => string): T[][] {
  return [...indexBy(things, keyOf).values()];
}

/** `Map.groupBy`, which Node 20 lacks. */
export function indexBy<T>(things: T[], keyOf: (thing: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const thing of things) {
    const key = keyOf(thing);
    if (!groups.get(key)?.push(thing)) groups.set(key, [thing]);
  }
  return groups;
}
