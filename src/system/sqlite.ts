import { createRequire } from 'node:module';

export type SqlValue = string | number | null;

/** The little that Daybook needs of SQLite, alike for both drivers. Every failure is a `SqliteFault`. */
export interface Database {
  exec(sql: string): void;
  run(sql: string, ...values: SqlValue[]): void;
  all<Row>(sql: string, ...values: SqlValue[]): Row[];
  get<Row>(sql: string, ...values: SqlValue[]): Row | undefined;
  /** Takes the write lock first: a plain BEGIN fails at once when another writer got there in between. */
  transaction<T>(work: () => T): T;
  close(): void;
}

export class SqliteFault extends Error {
  override readonly name = 'SqliteFault';
}

interface Statement {
  run(...values: SqlValue[]): unknown;
  all(...values: SqlValue[]): unknown[];
}

interface Connection {
  exec(sql: string): void;
  prepare(sql: string): Statement;
  close(): void;
}

type Driver = new (path: string) => Connection;

let driver: Driver | undefined;

export function openDatabase(path: string): Database {
  driver ??= loadBuiltInDriver() ?? (createRequire(import.meta.filename)('libsql') as Driver);
  const Chosen = driver;
  const connection = guarded(() => new Chosen(path));
  const statements = new Map<string, Statement>();
  const prepare = (sql: string): Statement => {
    const statement = statements.get(sql) ?? connection.prepare(sql);
    statements.set(sql, statement);
    return statement;
  };
  // libsql takes a lone argument that is null for a map of names, so it gets its values as one array.
  const bind = (values: SqlValue[]): SqlValue[] => (Chosen.name === 'DatabaseSync' ? values : ([values] as never));
  const exec = (sql: string): void => guarded(() => connection.exec(sql));
  const all = <Row>(sql: string, ...values: SqlValue[]): Row[] =>
    guarded(() => prepare(sql).all(...bind(values)) as Row[]);
  return {
    exec,
    all,
    get: <Row>(sql: string, ...values: SqlValue[]) => all<Row>(sql, ...values)[0],
    run: (sql, ...values) => void guarded(() => prepare(sql).run(...bind(values))),
    transaction(work) {
      exec('BEGIN IMMEDIATE');
      try {
        const result = work();
        exec('COMMIT');
        return result;
      } catch (error) {
        exec('ROLLBACK');
        throw error;
      }
    },
    close: () => connection.close(),
  };
}

/** `node:sqlite` loads many times faster than libsql, but Node 20 lacks it and some later versions lack its FTS5. */
function loadBuiltInDriver(): Driver | undefined {
  const emitWarning = process.emitWarning;
  // Loading it announces that it is experimental.
  process.emitWarning = () => {};
  try {
    const { DatabaseSync } = (process.getBuiltinModule?.('node:sqlite') ?? {}) as { DatabaseSync?: Driver };
    const probe = DatabaseSync && new DatabaseSync(':memory:');
    probe?.exec('CREATE VIRTUAL TABLE probe USING fts5(text)');
    probe?.close();
    return DatabaseSync;
  } catch {
    return undefined;
  } finally {
    process.emitWarning = emitWarning;
  }
}

function guarded<T>(action: () => T): T {
  try {
    return action();
  } catch (cause) {
    throw new SqliteFault(cause instanceof Error ? cause.message : String(cause), { cause });
  }
}
