import type { Environment } from '../system/environment.ts';
import { sessionState } from '../system/state.ts';

interface CurrentTask {
  id: string;
  project?: string;
}

/** The task that a session last opened or resumed, when it is of this project. There is no global current task. */
export function currentTask(env: Environment, sessionId: string, project: string | undefined): string | undefined {
  const task = sessionState<CurrentTask>(env, sessionId, 'task').read();
  return task?.project === project ? task?.id : undefined;
}

export function setCurrentTask(env: Environment, sessionId: string, task: CurrentTask | undefined): void {
  const state = sessionState<CurrentTask>(env, sessionId, 'task');
  if (task) state.write(task);
  else state.remove();
}
