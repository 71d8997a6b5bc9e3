import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const CLI_PATH = fileURLToPath(new URL('../bin/togmal.js', import.meta.url));

export const buildEnv = (home: string) => ({ ...(process.env as Record<string, string>), TOGMAL_HOME: home });

export interface CommandRun {
  seconds: number;
  /** Peak total resident memory of the command and its descendants; 0 unless memory was sampled. */
  peakMegabytes: number;
  /** When each step of a job was first reported, in seconds. */
  steps: Map<string, number>;
  stdout: string;
}

/**
 * Runs the built CLI, sampling its memory every `sampleIntervalMs` if given. Sampling adds overhead, so short
 * runs are timed without it.
 */
export async function runCommand(
  home: string,
  args: string[],
  sampleIntervalMs?: number,
): Promise<CommandRun> {
  const start = performance.now();
  const getElapsedSeconds = () => (performance.now() - start) / 1000;
  const child = spawn(process.execPath, [CLI_PATH, ...args], {
    env: buildEnv(home),
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const steps = new Map<string, number>();
  child.stderr.on('data', (lines: Buffer) => {
    for (const [step] of lines.toString().matchAll(/^[^:\n]+/gm))
      if (!steps.has(step)) steps.set(step, getElapsedSeconds());
  });
  let peakMegabytes = 0;
  const sampleMemory = async () => {
    const currentMegabytes = await measureProcessTreeMegabytes(child.pid ?? 0);
    peakMegabytes = Math.max(peakMegabytes, currentMegabytes);
  };
  const sampler =
    sampleIntervalMs === undefined ? undefined : setInterval(() => void sampleMemory(), sampleIntervalMs);
  const [stdout, [code]] = await Promise.all([text(child.stdout), once(child, 'close') as Promise<[number]>]);
  clearInterval(sampler);
  if (code !== 0) throw new Error(`togmal ${args.join(' ')} failed: ${[...steps.keys()].at(-1)}`);
  return { seconds: getElapsedSeconds(), peakMegabytes, steps, stdout };
}

/** Total resident set size, in megabytes, of process `rootPid` and all its descendants. */
export async function measureProcessTreeMegabytes(rootPid: number): Promise<number> {
  const { stdout } = await promisify(execFile)('ps', ['-A', '-o', 'pid=,ppid=,rss=']);
  const rows = stdout
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number));
  const sumKilobytes = (pid: number): number =>
    rows.reduce(
      (total, [processId, parentId, kilobytes]) =>
        total + (processId === pid ? kilobytes : parentId === pid ? sumKilobytes(processId) : 0),
      0,
    );
  return sumKilobytes(rootPid) / 1024;
}
