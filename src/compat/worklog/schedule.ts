import { planAddJob, planRemoveJob } from '../../setup/schedule/schedule.ts';
import type { Host } from '../host.ts';

/** With a time it adds the daily job, and without one removes it. */
export function schedule(host: Host, job: string, { at, dryRun }: { at?: string; dryRun?: boolean }): void {
  const plan = at === undefined ? planRemoveJob(host.store(), job) : planAddJob(host.store(), job, at);
  if (!dryRun) plan.apply();
  const outcomes = {
    none: `The ${job} job is not installed.`,
    manual: `This system has no scheduler that Daybook knows. Run this daily:\n${plan.preview}`,
    add: `The ${job} job runs daily at ${plan.at}.`,
    replace: `The ${job} job now runs daily at ${plan.at}.`,
    remove: `Removed the ${job} job.`,
  };
  host.print((dryRun && plan.preview) || outcomes[plan.action]);
}
