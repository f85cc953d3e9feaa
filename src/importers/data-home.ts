import { join } from 'node:path';
import type { Environment } from '../system/environment.ts';
import { expandPath } from '../system/places.ts';

/** Where a tool that follows XDG on every system keeps its data. Its own `variable` overrides that. */
export function dataPlaces(env: Environment, name: string, variable = ''): string[] {
  const [own, xdg] = [env.vars[variable], env.vars.XDG_DATA_HOME];
  if (own) return [expandPath(env, own)];
  return [...(xdg ? [join(xdg, name)] : []), join(env.home, '.local', 'share', name)];
}
