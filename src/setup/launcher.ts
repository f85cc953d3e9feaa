import { join } from 'node:path';
import { quote } from 'shell-quote';
import type { Environment } from '../system/environment.ts';
import { PROGRAM_PATH, userFolder } from '../system/places.ts';
import { OWN_MARK, type OwnFile } from './own-files.ts';

/**
 * The script that agents run. Its path stays when Node or Daybook moves, so their settings and Codex's trust stay too,
 * and it needs nothing on PATH.
 */
export function launcher(env: Environment): OwnFile {
  const [node, program] = [process.execPath, PROGRAM_PATH].map((path) => quote([path]));
  const text = `#!/bin/sh
# ${OWN_MARK}. Run that again after moving Node or Daybook.
[ -x ${node} ] && [ -f ${program} ] && exec ${node} ${program} "$@"
command -v daybook >/dev/null && [ -z "$DAYBOOK_MOVED" ] && DAYBOOK_MOVED=1 exec daybook "$@"
echo 'daybook: The program has moved or is gone. Install it again, and run "daybook install".' >&2
[ "$1" = hook ]
`;
  return { path: join(userFolder(env, 'data'), 'bin', 'daybook'), text, purpose: 'what agents run', isProgram: true };
}
