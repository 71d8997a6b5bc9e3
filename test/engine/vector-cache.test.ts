import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { EmbedderPool } from '../../src/engine/encoders/pool.ts';
import { VectorCache } from '../../src/engine/encoders/vector-cache.ts';
import { Context } from '../../src/engine/features/context.ts';
import { createTestEngine } from '../support/engine.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';

const LONG_TEXT = 'cat '.repeat(400).trim();

const getCachePath = (home: string) => join(home, 'bank.sqlite.cache', 'vectors.sqlite');

/** Embeds `texts` in a new context, and also returns those that the in-process model was given. */
async function embedBatch(home: string, texts: string[]) {
  const context = new Context({ home }, () => undefined);
  const spy = vi.spyOn(context.embeddings, 'embed');
  const embeddings = await Array.fromAsync(context.embeddings.embedEach(texts));
  await context.close();
  return { embeddings, embeddedTexts: spy.mock.calls.map(([text]) => text) };
}

it('embeds a text once across batches and processes, and stores no text', async () => {
  const home = createTempDirectory();
  const first = await embedBatch(home, ['zebra crossing', LONG_TEXT, 'zebra crossing']);
  expect(first.embeddedTexts).toEqual(['zebra crossing', LONG_TEXT]);
  const second = await embedBatch(home, [LONG_TEXT, 'new', 'zebra crossing']);
  expect(second.embeddedTexts).toEqual(['new']);
  expect([second.embeddings[2], second.embeddings[0]]).toEqual(first.embeddings.slice(0, 2));
  expect(readFileSync(getCachePath(home)).includes('zebra')).toBe(false);
});

it('sends each distinct text to the pool once, and keeps the order', async () => {
  const spy = vi.spyOn(EmbedderPool.prototype, 'embed');
  onTestFinished(() => spy.mockRestore());
  const texts = Array.from({ length: 420 }, (_, index) => `sum ${Math.floor((index + 1) / 2)}`);
  const { embeddings } = await embedBatch(createTempDirectory(), texts);
  expect(spy.mock.calls.flatMap(([request]) => request.texts)).toEqual([...new Set(texts)]);
  const alone = await embedBatch(createTempDirectory(), ['sum 8']);
  expect(embeddings.slice(15, 17)).toEqual([alone.embeddings[0], alone.embeddings[0]]);
});

it("reuses the bank's vectors, and erases cached ones on a removal, except a suite's", async () => {
  const engine = createTestEngine();
  const file = createTempFile('mine.csv', `prompt,my-model\nA secret question,0\n${LONG_TEXT},1\n`);
  await engine.call('import.run', { files: [engine.files.add(file)] });
  writeFileSync(getCachePath(engine.home), 'damaged '.repeat(100));
  const reused = await embedBatch(engine.home, ['A secret question', LONG_TEXT]);
  expect(reused.embeddedTexts).toEqual([]);
  expect(reused.embeddings.map(({ truncated }) => truncated)).toEqual([false, true]);

  await engine.call('suites.create', { name: 'Mine', cases: [{ prompt: 'A case' }] });
  const { embeddings } = await embedBatch(engine.home, ['A case', 'A scored row']);
  const isOnDisk = ({ vector }) =>
    readFileSync(getCachePath(engine.home)).includes(Buffer.from(vector.buffer));
  expect(embeddings.map(isOnDisk)).toEqual([true, true]);
  await engine.call('bank.remove', { source: 'mine' });
  expect(embeddings.map(isOnDisk)).toEqual([true, false]);
});

it('evicts the oldest entries beyond its limit', () => {
  const cache = new VectorCache(join(createTempDirectory(), 'vectors.sqlite'), 2);
  onTestFinished(() => cache.close());
  const texts = ['a', 'b', 'c'];
  for (const text of texts) cache.add([text], [{ vector: Float32Array.of(1), truncated: false }]);
  expect(texts.map((text) => cache.get(text) !== undefined)).toEqual([false, true, true]);
});

it("caches neither a single score nor a server's batch", async () => {
  const engine = createTestEngine();
  const prompts = ['one', 'two', 'three', 'four', 'five'];
  await engine.call('assess', { prompt: prompts[0] });
  await engine.call('assess.many', { prompts: prompts.slice(1, 3) });
  await engine.call('assess.many', { prompts: prompts.slice(3), writesCache: true });
  expect((await embedBatch(engine.home, prompts)).embeddedTexts).toEqual(prompts.slice(0, 3));
});
