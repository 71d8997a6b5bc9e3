import { statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { DIMENSIONS, getVector } from '../../src/core/datasets/corpus.ts';
import { createSeededRandom } from '../../src/core/math/random.ts';
import { commitWithLock } from '../../src/engine/bank/commit.ts';
import { buildPartitionIndex, openPartition } from '../../src/engine/bank/partition-index.ts';
import { createSourceWriter } from '../../src/engine/bank/write-questions.ts';
import { Context } from '../../src/engine/features/context.ts';
import { isCompleteHnswFile } from '../../src/engine/vector-index/hnsw-file.ts';
import { loadHnswLibrary, readHnswIndex, writeHnswIndex } from '../../src/engine/vector-index/hnsw.ts';
import { createTempDirectory } from '../support/files.ts';

const ROW_COUNT = 100;
const random = createSeededRandom(1);
const vectors = Float32Array.from({ length: ROW_COUNT * DIMENSIONS }, () => random() - 0.5);

describe.skipIf(!loadHnswLibrary())('an HNSW index file', () => {
  it('is written and read in a non-ASCII directory, through ASCII paths only', async () => {
    const { prototype } = loadHnswLibrary().HierarchicalNSW;
    const library = loadHnswLibrary();
    const paths = [];
    class RecordingGraph extends library.HierarchicalNSW {}
    for (const method of ['writeIndexSync', 'readIndexSync', 'readIndex']) {
      Object.defineProperty(RecordingGraph.prototype, method, {
        value(path) {
          paths.push(path);
          return prototype[method].call(this, path);
        },
      });
    }
    const spy = vi.spyOn(library, 'HierarchicalNSW', 'get').mockReturnValue(RecordingGraph);
    onTestFinished(() => spy.mockRestore());
    const path = join(createTempDirectory({ 'Zoë 李/index': '' }), 'Zoë 李/index');
    const workingDirectory = process.cwd();
    await writeHnswIndex(vectors, path);
    expect((await readHnswIndex(path)).search(getVector(vectors, 7), 1).rows).toEqual([7]);
    expect([paths, process.cwd()]).toEqual([['index', 'index'], workingDirectory]);
  });

  it('is detected as truncated at any length, and as unwritten', async () => {
    const path = join(createTempDirectory(), 'index');
    await writeHnswIndex(vectors, path);
    const { size } = statSync(path);
    for (const length of [size - 1, size - 4, size - 300, size >> 1, 96, 20, 0]) {
      truncateSync(path, length);
      expect(await isCompleteHnswFile(path, ROW_COUNT)).toBe(false);
    }
    await expect(writeHnswIndex(vectors, join(path, 'index'))).rejects.toMatchObject({ code: 'storage' });
  });

  it('that cannot be saved does not roll back the transaction', async () => {
    const context = new Context({ home: createTempDirectory() }, () => undefined, new Map());
    const logError = vi.spyOn(console, 'error').mockImplementation(() => undefined);
    onTestFinished(() => context.close().then(() => logError.mockRestore()));
    writeFileSync(context.paths.bankCache, 'a file in place of the directory');
    await commitWithLock(context.bank, vi.fn(), async () => {
      const writer = createSourceWriter(context.bank, 'mine', 'own');
      for (let row = 0; row < 1501; row++) {
        const [key, vector] = [String(row), getVector(vectors, row % ROW_COUNT)];
        const labels = { domain: 'math', difficulty: 0, successRate: 1, modelsTested: 1 };
        writer.addQuestion({ ...labels, key, prompt: key, identity: key, stem: key, vector });
      }
      await buildPartitionIndex(context, 'own', 'revision', vi.fn());
    });
    expect(logError).toHaveBeenCalledWith(expect.stringContaining('the search index was not saved'));
    const { ids, index } = await openPartition(context, 'own', 'revision');
    expect([ids.length, index.method]).toEqual([1501, 'exact']);
  });
});
