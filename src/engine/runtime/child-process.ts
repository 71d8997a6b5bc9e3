import { fork, type ChildProcess } from 'node:child_process';
import { constants, setPriority } from 'node:os';
import { resolveEntryPath } from './runtime-entry.ts';

/** Forks a child process that runs the engine entry module `name`. */
export function forkEntry(name: string): ChildProcess {
  return fork(resolveEntryPath(name), {
    // Under Electron, the only available Node.js runtime is the Electron binary.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    // By default, V8 lets the heap grow to four times the live size before a full garbage collection.
    execArgv: ['--heap-growing-percent=30'],
    serialization: 'advanced',
    // The parent's stdout may carry JSON or MCP messages, so the child does not inherit it.
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
}

/**
 * Call first in an entry module. Lowers the process priority in favor of interactive scoring, and exits when the
 * parent disconnects.
 */
export function configureBackgroundProcess(): void {
  try {
    setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {
    // The inherited priority is already lower, and raising it is not permitted.
  }
  process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
}
