import { getVector } from '../src/core/datasets/corpus.ts';
import { createSeededRandom } from '../src/core/math/random.ts';
import { loadCorpus } from '../src/engine/bank/corpus.ts';
import { computeIdentityDigest } from '../src/engine/bank/digest.ts';
import { createSourceWriter } from '../src/engine/bank/write-questions.ts';
import { computeNormalizedMean } from '../src/engine/encoders/embedder.ts';
import type { Database } from '../src/engine/storage/database.ts';

/**
 * Width of the uniform noise added to each component. Gives a cosine similarity of about 0.9 between a copy and
 * its original.
 */
const NOISE_AMPLITUDE = 0.085;

/**
 * Fills the empty `targetBank` with `copyCount` perturbed copies of the public questions in `sourceBank`. Run
 * `bank refit` before using it.
 */
export function writePerturbedCopies(sourceBank: Database, targetBank: Database, copyCount: number): void {
  const corpus = loadCorpus(sourceBank, 'public');
  const { start, model, models, score } = corpus.outcomes;
  const stemOnlyVectorByRow = new Map(
    Array.from(corpus.stemOnly.rows, (row, index) => [row, getVector(corpus.stemOnly.vectors, index)]),
  );
  const random = createSeededRandom(1);
  const perturbVector = (vector: Float32Array) =>
    computeNormalizedMean(vector.map((value) => value + NOISE_AMPLITUDE * (random() - 0.5)));

  targetBank.transaction(() => {
    const writers = corpus.sources.map((source) => createSourceWriter(targetBank, source, 'public'));
    for (let copy = 0; copy < copyCount; copy++) {
      corpus.prompts.forEach((original, row) => {
        const [writer, prompt, stemOnlyVector] = [
          writers[corpus.source[row]],
          `Copy ${copy}: ${original}`,
          stemOnlyVectorByRow.get(row),
        ];
        writer.addQuestion({
          key: `${copy}-${row}`,
          prompt,
          domain: corpus.domains[corpus.domain[row]],
          identity: computeIdentityDigest(prompt),
          stem: String(corpus.group[row]),
          difficulty: corpus.difficulty[row],
          successRate: 1 - corpus.difficulty[row],
          modelsTested: start[row + 1] - start[row],
          vector: perturbVector(getVector(corpus.vectors, row)),
          stemOnlyVector: stemOnlyVector && perturbVector(stemOnlyVector),
          outcomes: Array.from(
            model.subarray(start[row], start[row + 1]),
            (modelIndex, offset) => [models[modelIndex], score[start[row] + offset]] as const,
          ),
        });
      });
    }
  })();
}
