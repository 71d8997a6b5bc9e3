import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Context } from '../../src/engine/features/context.ts';
import { createRun } from '../../src/engine/features/measure/create.ts';
import { executeRun } from '../../src/engine/features/measure/runner.ts';
import { createRunSchema } from '../../src/engine/features/measure/schema.ts';
import { summarizeRun } from '../../src/engine/features/measure/summary.ts';
import { saveEndpoint } from '../../src/engine/llm/endpoint-store.ts';

const RESPONSE_COUNT = 10_000;
const MEMORY_SAMPLE_INTERVAL = 2000;

/** A response of 1 kB in 20 events. */
const STREAM = [
  ...Array.from({ length: 19 }, () => 'Some words of reasoning that lead to the result. '),
  'The answer is 4.',
]
  .map((content) => `data: ${JSON.stringify({ choices: [{ delta: { content } }] })}\n\n`)
  .concat('data: [DONE]\n\n')
  .join('');

/** Times a run against a loopback server that answers at once. The server shares this process, so it is included. */
export async function measureOverhead() {
  const server = createServer((request, response) => {
    request.resume().on('end', () => response.writeHead(request.method === 'POST' ? 200 : 404).end(STREAM));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const home = await mkdtemp(join(tmpdir(), 'togmal-overhead-'));
  const context = new Context({ home }, () => undefined);
  try {
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    saveEndpoint(context.workspace.db, { name: 'stub', url, keyEnv: null, allowRemote: false });
    const path = join(home, 'prompts.csv');
    await writeFile(
      path,
      [
        'prompt,answer',
        ...Array.from({ length: RESPONSE_COUNT }, (_, n) => `What is ${n + 4} - ${n}?,4`),
      ].join('\n'),
    );
    const input = createRunSchema.parse({
      prompts: { file: context.files.add(path) },
      models: [{ endpoint: 'stub', model: 'stub' }],
    });
    const run = await createRun(context, input, () => undefined);

    const memory: string[] = [];
    const [startMs, startCpu] = [performance.now(), process.cpuUsage()];
    await executeRun(context, run, ({ done }) => {
      if (!done || done % MEMORY_SAMPLE_INTERVAL !== 0) return;
      gc?.();
      const { heapUsed, rss } = process.memoryUsage();
      memory.push(`${done}: heap ${Math.round(heapUsed / 1e6)} MB, resident ${Math.round(rss / 1e6)} MB`);
    });
    const { user, system } = process.cpuUsage(startCpu);
    return {
      passed: summarizeRun(context, run).passed,
      wallMsPerResponse: (performance.now() - startMs) / RESPONSE_COUNT,
      cpuMsPerResponse: (user + system) / 1000 / RESPONSE_COUNT,
      memory,
    };
  } finally {
    server.close();
    await context.close();
    await rm(home, { recursive: true });
  }
}
