import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Corpus } from '../../core/datasets/corpus.ts';
import { createRowIndices } from '../../core/datasets/folds.ts';
import { extractTextFeatures } from '../../core/features/features.ts';
import { tokenizePrompt } from '../../core/features/tokens.ts';
import { hasReferenceModel } from '../../core/irt/reference-panel.ts';
import type { LabeledPrompts } from '../../core/predictor/everyday.ts';
import { computeDigest } from '../bank/digest.ts';
import type { Embeddings } from '../encoders/embeddings.ts';
import { ENCODER } from '../encoders/encoder-spec.ts';
import { RESOURCES_DIRECTORY } from '../runtime/paths.ts';
import type { CacheDirectory } from '../storage/cache-directory.ts';

const FILE = join(RESOURCES_DIRECTORY, 'everyday-prompts.json');

/** What a fit needs in order to embed the model-labelled prompts, once. */
export interface TrainingAccess {
  readonly cache: CacheDirectory;
  readonly embeddings: Embeddings;
}

/** Null for a corpus that is not on the reference panel's scale, which the labels estimate. */
export async function loadLabeledPrompts(
  { cache, embeddings }: TrainingAccess,
  { outcomes }: Corpus,
): Promise<LabeledPrompts | null> {
  if (!hasReferenceModel(outcomes.models)) return null;
  const json = await readFile(FILE, 'utf8');
  const rows = JSON.parse(json) as [difficulty: number, prompt: string][];
  const prompts = rows.map(([, prompt]) => prompt);
  const vectors = await cache.getOrCompute(
    'everyday-vectors',
    computeDigest(`${ENCODER.preprocessingVersion} ${json}`),
    () => embeddings.embedAll(prompts),
  );
  const text = extractTextFeatures(prompts.map((prompt) => tokenizePrompt(prompt)));
  return {
    features: { ...text, vectors, vectorRow: createRowIndices(rows.length) },
    difficulty: Float32Array.from(rows, ([difficulty]) => difficulty),
  };
}
