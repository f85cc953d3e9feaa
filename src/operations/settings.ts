import { machineFields } from '../journal/attribution.ts';
import { indexPath } from '../journal/index/schema.ts';
import type { Store } from '../journal/store.ts';
import { type ConfigKey, SETTINGS } from '../system/config.ts';
import { configFile, reportsFolder, userFolder } from '../system/places.ts';

export interface SettingRow {
  key: ConfigKey;
  value: string;
  default: string;
  meaning: string;
}

/** Every key, with the value that is in effect. */
export function listSettings(store: Store): SettingRow[] {
  const values = { ...store.config, ...machineFields(store), journal_dir: store.folder };
  return (Object.keys(SETTINGS) as ConfigKey[]).map((key) => ({
    key,
    value: values[key] ?? '',
    default: SETTINGS[key].default,
    meaning: SETTINGS[key].meaning,
  }));
}

export type Places = Record<'journal' | 'config' | 'index' | 'state' | 'reports', string>;

/** Where Daybook keeps things. Asking creates none of them. */
export function listPlaces({ env, folder }: Store): Places {
  return {
    journal: folder,
    config: configFile(env),
    index: indexPath(env, folder),
    state: userFolder(env, 'state'),
    reports: reportsFolder(env),
  };
}
