import type { Command } from 'commander';
import { openEngine, type Engine } from '../engine/api/engine.ts';
import type { EngineOptions } from '../engine/runtime/paths.ts';
import { describeSafetyCopies } from '../shared/backup-contents.ts';
import { ProgressLine } from './progress-line.ts';

export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export interface GlobalOptions extends Pick<EngineOptions, 'bank' | 'mirror'> {
  json?: boolean;
  verbose?: boolean;
}

export interface Session extends GlobalOptions {
  engine: Engine;
  /** Prints `value` as JSON under `--json`, and otherwise `formatText(value)`. */
  print<Value>(value: Value, formatText: (value: Value) => string): void;
}

/**
 * Opens an engine, runs `action`, waits for pending jobs and closes the engine. Job progress goes to standard
 * error.
 */
export async function withSession(
  command: Command,
  action: (session: Session) => Promise<void>,
): Promise<void> {
  const options = command.optsWithGlobals<GlobalOptions>();
  const engine = openEngine({ bank: options.bank, mirror: options.mirror });
  const progressLine = new ProgressLine();
  let safetyCopies: string[] = [];
  engine.subscribe((event) => {
    if (event.type === 'text-erased') ({ safetyCopies } = event);
    if (event.type === 'jobs') progressLine.show(event.jobs.at(0));
    if (event.type !== 'model') return;
    const { status } = event;
    progressLine.show(
      status.state === 'downloading'
        ? { ...status, step: 'Downloading the embedding model', secondsLeft: null }
        : undefined,
    );
  });
  // Deletes the scratch files, then re-raises the signal. `serve` has its own listeners, and shuts down gracefully.
  function handleSignal(signal: NodeJS.Signals) {
    if (process.listenerCount(signal) > 0) return;
    void engine.close().finally(() => process.kill(process.pid, signal));
  }
  for (const signal of STOP_SIGNALS) process.once(signal, handleSignal);
  try {
    await action({
      ...options,
      engine,
      print(value, formatText) {
        progressLine.show(undefined);
        console.log(options.json ? JSON.stringify(value, null, 2) : formatText(value));
      },
    });
    await engine.waitUntilIdle();
    if (safetyCopies.length > 0)
      console.error(
        `${describeSafetyCopies(safetyCopies)} Run \`togmal safety-copies\` to see or delete such copies.`,
      );
  } finally {
    await engine.close();
    for (const signal of STOP_SIGNALS) process.off(signal, handleSignal);
  }
}
