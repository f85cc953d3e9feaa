import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Doc {
  id: string;
  date: string;
  text: string;
}

export interface Query {
  query: string;
  relevant: string[];
  category: string;
}

export interface Collection {
  /** Folders such as `locomo-26` and `locomo-41` are searched apart, and reported together under one name. */
  name: string;
  docs: Doc[];
  queries: Query[];
}

/** Each folder below `root` that holds `docs.jsonl` and `queries.jsonl`. */
export function readCollections(root: string): Collection[] {
  return readdirSync(root)
    .filter((folder) => existsSync(join(root, folder, 'queries.jsonl')))
    .map((folder) => ({
      name: folder.replace(/-\d+$/, ''),
      docs: joinTurns(readLines(join(root, folder, 'docs.jsonl'))),
      queries: readLines<Query>(join(root, folder, 'queries.jsonl')).map((query) => ({
        ...query,
        relevant: [...new Set(query.relevant.map(sessionOf))],
      })),
    }));
}

/** Records named `session:turn` make one entry for each session. */
function joinTurns(docs: Doc[]): Doc[] {
  const sessions = new Map<string, Doc>();
  for (const { id, date, text } of docs) {
    const earlier = sessions.get(sessionOf(id));
    sessions.set(sessionOf(id), { id: sessionOf(id), date, text: earlier ? `${earlier.text}\n${text}` : text });
  }
  return [...sessions.values()];
}

function sessionOf(id: string): string {
  return id.replace(/:.*/, '');
}

function readLines<T>(path: string): T[] {
  return readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}
