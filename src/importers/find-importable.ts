import type { Store } from '../journal/store.ts';
import { findUsualRoot, importRecords } from './import.ts';
import { IMPORTERS, SYSTEMS, type System } from './systems.ts';

export interface Importable {
  system: System;
  /** The tool's name, for people. */
  title: string;
  path: string;
  records: number;
  /** How many of them an import would add. */
  new: number;
  /** Records that are torn or malformed, which `records` does not count. */
  errors: number;
}

/** The other tools' data that lies in its usual place on this machine. */
export async function findImportable(store: Store): Promise<Importable[]> {
  const quiet = { ...store, env: { ...store.env, warn: () => {} } };
  const found: Importable[] = [];
  for (const system of SYSTEMS) {
    const path = findUsualRoot(store, IMPORTERS[system]);
    if (path === undefined || path === store.folder) continue;
    const { imported, existing, errors } = await importRecords(quiet, {
      system,
      path,
      dryRun: true,
      searchesFolders: false,
    });
    const records = imported + existing;
    if (records + errors.length > 0)
      found.push({ system, title: IMPORTERS[system].title, path, records, new: imported, errors: errors.length });
  }
  return found;
}
