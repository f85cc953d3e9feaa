import type { View } from '../../journal/view.ts';
import { asArray, asObject, asText } from '../../system/json.ts';

const REFLECTIONS_READ = 20;

/** Something that only one session has shown. It is kept with its reflection, since a later one may find a second. */
export interface OneOff {
  text: string;
  sources: string[];
}

/** Those of the latest reflections, as far as their sources still exist. */
export function earlierOneOffs(view: View): OneOff[] {
  return view
    .find({ types: ['reflection'], limit: REFLECTIONS_READ })
    .flatMap(({ extra }) => asArray(extra.one_offs).map(asObject))
    .flatMap(({ text, sources }) => {
      const living = view.find({ ids: asArray(sources).flatMap((id) => asText(id) ?? []) }).map(({ id }) => id);
      return typeof text === 'string' && living.length > 0 ? { text, sources: living } : [];
    });
}
