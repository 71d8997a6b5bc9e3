import { createTestEngine } from './engine.ts';
import { createTempFile } from './files.ts';
import { startStubServer } from './stub-server.ts';

export const STUB_MODEL = { endpoint: 'local', model: 'stub' };

/** An engine whose endpoint `local` is a stub server. `runCsv` creates a run of a table and starts it. */
export async function createStubEngine(reply, { home = undefined, ...options } = {}) {
  const stub = await startStubServer(reply, options);
  const engine = createTestEngine(home);
  await engine.call('endpoints.add', { name: 'local', url: stub.url });
  const createRun = (csv: string, input = {}) =>
    engine.call('measure.createRun', {
      prompts: { file: engine.files.add(createTempFile('prompts.csv', csv)) },
      models: [STUB_MODEL],
      ...input,
    });
  const runCsv = async (csv: string, input = {}) =>
    engine.call('measure.start', { id: (await createRun(csv, input)).id });
  const tryPrompt = (input = {}, callOptions = {}) =>
    engine.call(
      'measure.try',
      { prompt: 'What is 1 + 1000?', answer: '1001', models: [STUB_MODEL], ...input },
      callOptions,
    );
  return { stub, engine, createRun, runCsv, tryPrompt };
}
