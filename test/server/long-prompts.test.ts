import { expect, it, onTestFinished } from 'vitest';
import { startServer } from '../../src/server/http.ts';
import { createTestEngine } from '../support/engine.ts';
import { generatePathologicalPrompts } from '../support/pathological-prompts.ts';
import { checkOverHttp } from './support/server-clients.ts';

/** Generous enough for a slow machine: quadratic time at the maximum length takes far longer. */
const MAX_CPU_MS = 2000;

it('scores any prompt within the length limit in under two seconds of CPU time', async () => {
  const server = await startServer(createTestEngine(), { port: 0 });
  onTestFinished(() => server.close());
  await checkOverHttp(server.origin);
  async function measureCpuMs(prompt: string) {
    const start = process.threadCpuUsage();
    expect((await checkOverHttp(server.origin, { prompt })).status).toBe(200);
    const { user, system } = process.threadCpuUsage(start);
    return (user + system) / 1000;
  }

  // Only the event loop's thread is counted, since the model's thread pool varies with the machine.
  const slowPrompts = [];
  for (const { label, prompt } of generatePathologicalPrompts()) {
    const cpuMs = await measureCpuMs(prompt);
    if (cpuMs > MAX_CPU_MS) slowPrompts.push({ label, cpuMs });
  }
  expect(slowPrompts).toEqual([]);
}, 300_000);
