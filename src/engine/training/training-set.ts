import type { Corpus } from '../../core/datasets/corpus.ts';
import { NGRAM_BLOCKS } from '../../core/features/ngrams.ts';
import { SURFACE_FEATURE_COUNT } from '../../core/features/surface-features.ts';
import type { TrainingSet } from '../../core/predictor/training.ts';
import type { ReportProgress } from '../../shared/progress.ts';
import { toSharedArray, createSharedFloat32Array, createSharedInt32Array } from '../runtime/shared-arrays.ts';
import type { RunTask } from './workers/pool.ts';

const PROMPTS_PER_TASK = 2000;

/**
 * Extracts the text features of `prompts` into shared memory, on all cores. A first pass only measures sizes,
 * because concatenating per-chunk results would double the memory of the fit's largest arrays.
 */
export async function buildTrainingSet(
  {
    prompts,
    vectors,
    difficulty,
    stemOnly,
    source,
  }: Pick<Corpus, 'source' | 'prompts' | 'vectors' | 'difficulty' | 'stemOnly'>,
  runTask: RunTask,
  report: ReportProgress,
): Promise<TrainingSet> {
  const chunks = Array.from({ length: Math.ceil(prompts.length / PROMPTS_PER_TASK) }, (_, index) =>
    prompts.slice(index * PROMPTS_PER_TASK, (index + 1) * PROMPTS_PER_TASK),
  );
  let done = 0;
  const onChunkDone = () => report({ step: 'Reading the questions', done: ++done, total: 2 * chunks.length });
  const sizes = await Promise.all(
    chunks.map((chunk) => runTask('measureTrainingText', chunk).finally(onChunkDone)),
  );

  const firstRow = createSharedInt32Array(prompts.length + 1);
  sizes
    .flatMap(({ hasOptions }) => [...hasOptions])
    .forEach((extraRowCount, index) => (firstRow[index + 1] = firstRow[index] + 1 + extraRowCount));
  const firstEntry = [0];
  sizes.forEach(({ entries: entryCount }, index) => firstEntry.push(firstEntry[index] + entryCount));
  const [rowCount, entryCount] = [firstRow[prompts.length], firstEntry[chunks.length]];
  const text = {
    start: createSharedInt32Array(rowCount * NGRAM_BLOCKS.length + 1),
    columns: createSharedInt32Array(entryCount),
    counts: new Uint8Array(new SharedArrayBuffer(entryCount)),
    surface: createSharedFloat32Array(rowCount * SURFACE_FEATURE_COUNT),
  };
  await Promise.all(
    chunks.map((chunk, index) =>
      runTask(
        'writeTrainingText',
        chunk,
        text,
        firstRow[index * PROMPTS_PER_TASK],
        firstEntry[index],
      ).finally(onChunkDone),
    ),
  );

  const vectorRow = createSharedInt32Array(rowCount);
  prompts.forEach((_, index) => vectorRow.fill(index, firstRow[index], firstRow[index + 1]));
  return {
    features: { ...text, vectors: toSharedArray(vectors), vectorRow },
    firstRow,
    difficulty: toSharedArray(difficulty),
    source: toSharedArray(source),
    weight: toSharedArray(computeSourceWeights(source)),
    stemOnly: { rows: toSharedArray(stemOnly.rows), vectors: toSharedArray(stemOnly.vectors) },
  };
}

const MAX_SOURCE_WEIGHT = 3;

/** Source size to the power −0.5, and 1 for the large sources, so that they do not dominate the loss. */
function computeSourceWeights(source: Int32Array): Float32Array {
  const sizes: number[] = [];
  for (const index of source) sizes[index] = (sizes[index] ?? 0) + 1;
  const largeSize = Math.max(...Object.values(sizes)) / 4;
  return Float32Array.from(source, (index) =>
    Math.min(MAX_SOURCE_WEIGHT, Math.max(1, Math.sqrt(largeSize / sizes[index]))),
  );
}
