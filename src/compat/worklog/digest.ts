import { makeDigests } from '../../reports/digest/digest.ts';
import { saveDocument } from '../../reports/document.ts';
import { DaybookError } from '../../system/errors.ts';
import type { Host } from '../host.ts';

export async function digest(
  host: Host,
  flags: { period: string; date?: string; write?: boolean; quiet?: boolean },
): Promise<void> {
  const { period, date, write, quiet } = flags;
  if (period === 'all' && !write) throw new DaybookError('usage', '--period all makes two files.', 'Add --write.');
  for (const document of await makeDigests(host.store(), { period, date })) {
    if (write) host.print(saveDocument(host.env, document));
    else if (!quiet) host.print(document.text);
  }
}
