/** The files that a patch in the `apply_patch` format adds, changes, moves to or deletes. */
export function patchedPaths(patch: string): string[] {
  return [...patch.matchAll(/^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm)].flatMap(
    ([, path]) => path ?? [],
  );
}
