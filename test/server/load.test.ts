import { fork } from 'node:child_process';
import { once } from 'node:events';
import { expect, it, onTestFinished } from 'vitest';
import { createTestEngine } from '../support/engine.ts';
import { createTempDirectory } from '../support/files.ts';
import { checkOverHttp } from './support/server-clients.ts';

const CLIENT_COUNT = 50;
const MEGABYTE = 2 ** 20;
const REQUEST_COUNT = 10_000;
/** One response in this many is compared with an engine in this process. It is coprime with the cycle of `k`. */
const SAMPLE_INTERVAL = 10;

const createRequest = (index: number) => ({ prompt: `Is ${index} prime?`, k: 1 + (index % 7) });

it('answers 10,000 requests from 50 clients, each with the matching response, and leaks no memory', async () => {
  const server = fork('test/server/support/measured-server.ts', {
    execArgv: ['--expose-gc'],
    env: { ...process.env, TOGMAL_HOME: createTempDirectory() },
  });
  onTestFinished(() => void server.kill());
  const [origin] = await once(server, 'message');

  const failures: unknown[] = [];
  const meanSimilarities: number[] = [];
  let sentCount = 0;
  async function measureMemoryAfterRequests(
    totalRequestCount: number,
    clientCount = CLIENT_COUNT,
  ): Promise<NodeJS.MemoryUsage> {
    const runClient = async () => {
      while (sentCount < totalRequestCount) {
        const index = sentCount++;
        const request = createRequest(index);
        const { status, body } = await checkOverHttp(origin, request);
        if (status !== 200 || body.similar_questions.length !== request.k)
          failures.push({ index, status, body });
        meanSimilarities[index] = body.avg_similarity;
      }
    };
    await Promise.all(Array.from({ length: clientCount }, runClient));
    server.send('measure');
    return (await once(server, 'message'))[0];
  }

  // Transformers.js reads the model file a second time into a stream that it discards, one chunk per event loop
  // iteration.
  await measureMemoryAfterRequests(500, 1);
  const warmUsage = await measureMemoryAfterRequests(2000);
  const finalUsage = await measureMemoryAfterRequests(REQUEST_COUNT);

  expect(failures.slice(0, 3)).toEqual([]);
  // The mean similarity identifies the prompt, so a response to another client's request cannot pass.
  expect(new Set(meanSimilarities).size).toBeGreaterThan(0.99 * REQUEST_COUNT);
  const referenceEngine = createTestEngine();
  for (let index = 0; index < REQUEST_COUNT; index += SAMPLE_INTERVAL) {
    const { prompt, k } = createRequest(index);
    const [expected] = await referenceEngine.call('assess.many', { prompts: [prompt], parameters: { k } });
    expect(meanSimilarities[index], prompt).toBeCloseTo(expected.similarity.mean, 6);
  }
  // A response is about 3 kB, so retaining the last 8,000 would take 24 MB.
  expect((finalUsage.heapUsed - warmUsage.heapUsed) / MEGABYTE).toBeLessThan(4);
  expect((finalUsage.external - warmUsage.external) / MEGABYTE).toBeLessThan(4);
}, 600_000);
