/** `usage` exits 2 on the command line; every other code exits 1. */
export type ErrorCode = 'usage' | 'invalid' | 'limit' | 'not-found' | 'ambiguous' | 'excluded' | 'io' | 'failed';

/** An expected failure: what went wrong, and what mends it. Each front translates it once. */
export class DaybookError extends Error {
  override readonly name = 'DaybookError';
  readonly code: ErrorCode;
  readonly remedy: string;

  constructor(code: ErrorCode, message: string, remedy: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    this.remedy = remedy;
  }
}

/** By name, because the terminal UI is a bundle with its own copy of the class. */
export function isDaybookError(error: unknown): error is DaybookError {
  return error instanceof Error && error.name === 'DaybookError';
}

/** The cause and, where there is one, the remedy. */
export function describeError(error: unknown): string {
  if (isDaybookError(error)) return `${error.message} ${error.remedy}`;
  return error instanceof Error ? error.message : String(error);
}

/** The system's code for a failure, such as `ENOENT`. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

const NO_PERMISSION = [
  'permission was denied',
  "Check its owner and mode. In an agent's sandbox, use Daybook's MCP tools instead.",
] as const;
const FULL = ['the disk is full', 'Free some space and try again.'] as const;
const NOT_A_FOLDER = ['a part of the path is not a folder', 'Move that file away, or choose another place.'] as const;

const FILE_FAULTS: Record<string, readonly [cause: string, remedy: string]> = {
  EACCES: NO_PERMISSION,
  EPERM: NO_PERMISSION,
  EROFS: ['the file system is read-only', "Choose a writable place. In an agent's sandbox, use Daybook's MCP tools."],
  ENOSPC: FULL,
  EDQUOT: FULL,
  ENOTDIR: NOT_A_FOLDER,
  EEXIST: NOT_A_FOLDER,
  EISDIR: ['it is a folder', 'Name a file.'],
  ENOENT: ['it does not exist', 'Check the path.'],
  ERR_ENCODING_INVALID_ENCODED_DATA: ['it is not UTF-8 text', 'Save it as UTF-8.'],
};

/** Puts a failed file operation into words. `action` completes "Cannot …", as in "write to ~/agent-journal". */
export function fileError(action: string, error: unknown): DaybookError {
  if (isDaybookError(error)) return error;
  const [cause, remedy] = FILE_FAULTS[systemCode(error) ?? ''] ?? [describeError(error), 'Run `daybook doctor`.'];
  return new DaybookError('io', `Cannot ${action}: ${cause}.`, remedy, { cause: error });
}
