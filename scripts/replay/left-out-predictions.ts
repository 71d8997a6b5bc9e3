import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Corpus } from '../../src/core/datasets/corpus.ts';
import { createRowIndices } from '../../src/core/datasets/folds.ts';
import { createSeededRandom, shuffleInPlace } from '../../src/core/math/random.ts';
import { DEFAULT_PRESET } from '../../src/core/scoring/preset.ts';
import { getCachedNeighborLists } from '../../src/engine/bank/cached-neighbor-lists.ts';
import { requireFullBank } from '../../src/engine/bank/public-fit.ts';
import type { Context } from '../../src/engine/features/context.ts';
import { crossValidatePublicPartition } from '../../src/engine/features/evaluate/public-folds.ts';
import { loadLabeledPrompts } from '../../src/engine/training/labeled-prompts.ts';

const FOLD_COUNT = 3;
const MAX_ROWS_PER_SOURCE = 2000;

export interface LeftOutPrediction {
  /** The question's id in the bank. */
  id: number;
  source: string;
  /** The panel's predicted failure rate. */
  score: number;
  /** Parallel arrays: each model that answered, its failure from 0 to 1, and its predicted failure probability. */
  outcomes: { models: string[]; failed: number[]; chances: number[] };
}

/** Every third source is in the same fold. A fold's training rows share no source and no stem with its test rows. */
function splitSources({ size, source, sources, group }: Corpus) {
  const rows = createRowIndices(size);
  const random = createSeededRandom(1);
  return Array.from({ length: FOLD_COUNT }, (_, fold) => {
    const isLeftOut = (sourceIndex: number) => sourceIndex % FOLD_COUNT === fold;
    const test = [...sources.keys()].filter(isLeftOut).flatMap((sourceIndex) => {
      const sourceRows = rows.filter((row) => source[row] === sourceIndex);
      return [...shuffleInPlace(sourceRows, random).subarray(0, MAX_ROWS_PER_SOURCE)];
    });
    const testGroups = new Set(test.map((row) => group[row]));
    return {
      train: rows.filter((row) => !isLeftOut(source[row]) && !testGroups.has(group[row])),
      test: Int32Array.from(test).sort(),
    };
  });
}

/** Predictions from the text alone, each by a predictor fitted without the question's source. Cached in the home. */
export async function getLeftOutPredictions(context: Context, corpus: Corpus): Promise<LeftOutPrediction[]> {
  const revision = requireFullBank(context.bank, 'The replay');
  const path = join(context.paths.home, `replay-${revision}.json`);
  if (existsSync(path)) return JSON.parse(await readFile(path, 'utf8')) as LeftOutPrediction[];
  const report = () => undefined;
  const lists = await getCachedNeighborLists(context.cache, 'public', revision, () => corpus, report);
  const labeled = await loadLabeledPrompts(context, corpus);
  const predictions = (
    await crossValidatePublicPartition(
      { corpus, labeled },
      lists,
      splitSources(corpus),
      DEFAULT_PRESET,
      report,
    )
  )
    .filter(({ optionsRemoved }) => !optionsRemoved)
    .map(({ row, source, calibrated, outcomes }) => ({
      id: corpus.ids[row],
      source,
      score: calibrated,
      outcomes,
    }));
  await writeFile(path, JSON.stringify(predictions));
  return predictions;
}
