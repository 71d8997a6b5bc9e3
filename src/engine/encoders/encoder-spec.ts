import { DIMENSIONS } from '../../core/datasets/corpus.ts';
import { MAX_TOKENS } from './embedder.ts';

export interface EncoderSpec {
  /** The model, its revision and its quantization. Vectors are comparable only if their encoder ids are equal. */
  id: string;
  /** Incremented whenever a text's vector changes under the same model. It invalidates cached vectors. */
  preprocessingVersion: number;
  dimensions: number;
  /** Longer input is truncated. */
  maxTokens: number;
}

/** The encoder of `MODEL_FILES`. */
export const ENCODER: EncoderSpec = {
  id: 'Xenova/all-MiniLM-L6-v2@751bff37:q8',
  preprocessingVersion: 2,
  dimensions: DIMENSIONS,
  maxTokens: MAX_TOKENS,
};
