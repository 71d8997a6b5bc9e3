import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { DIMENSIONS, getVector } from '../../core/datasets/corpus.ts';
import { computeDotProduct } from '../../core/math/dot.ts';
import type { Predictor } from '../../core/predictor/predictor.ts';
import { type TaskKind, TASK_KINDS } from '../../core/prompts/task-kind.ts';
import { RESOURCES_DIRECTORY } from '../runtime/paths.ts';
import { encodeCbor, decodeCbor } from '../storage/bytes.ts';
import {
  decodeStored,
  defineStoredSchema,
  float32ArraySchema,
  int32ArraySchema,
  int8ArraySchema,
  isArrayOfType,
} from '../storage/stored-schema.ts';
import { predictorSchema } from './predictor-schema.ts';

/** The public bank without its text: topic groups instead of questions, and a predictor fitted on them. */
export interface Summary {
  /** Columnar, with one entry per group. `source` and `domain` are indexes into `sources` and `domains`. */
  groups: {
    /** L2-normalized centroids. */
    vectors: Float32Array;
    size: Int32Array;
    difficulty: Float32Array;
    source: Int32Array;
    domain: Int32Array;
    kind: (TaskKind | null)[];
    words: string[][];
  };
  sources: { name: string; title: string; questions: number; meanDifficulty: number }[];
  domains: string[];
  predictor: Predictor;
}

interface StoredSummary extends Omit<Summary, 'groups'> {
  groups: Omit<Summary['groups'], 'vectors'> & { vectors: Int8Array };
}

const summarySchema = defineStoredSchema<StoredSummary>()(() =>
  z.object({
    groups: z.object({
      vectors: int8ArraySchema,
      size: int32ArraySchema,
      difficulty: float32ArraySchema,
      source: int32ArraySchema,
      domain: int32ArraySchema,
      kind: z.array(z.enum(TASK_KINDS).nullable()),
      words: z.custom<string[][]>(
        (groups) => Array.isArray(groups) && groups.every((words) => isArrayOfType(words, 'string')),
        { error: 'expected an array of string arrays' },
      ),
    }),
    sources: z.array(
      z.object({ name: z.string(), title: z.string(), questions: z.number(), meanDifficulty: z.number() }),
    ),
    domains: z.array(z.string()),
    predictor: predictorSchema,
  }),
);

export const SUMMARY_FILE = join(RESOURCES_DIRECTORY, 'summary.cbor');

export function encodeSummary(summary: Summary): Buffer {
  const vectors = new Int8Array(summary.groups.vectors.length);
  summary.groups.size.forEach((_, group) => {
    const vector = getVector(summary.groups.vectors, group);
    const maxMagnitude = Math.max(...vector.map(Math.abs));
    vectors.set(
      vector.map((value) => Math.round((127 * value) / maxMagnitude)),
      group * DIMENSIONS,
    );
  });
  return encodeCbor({ ...summary, groups: { ...summary.groups, vectors } } satisfies StoredSummary);
}

export function decodeSummary(bytes: Uint8Array): Summary {
  const stored = decodeStored(summarySchema, `The built-in summary ${SUMMARY_FILE}`, () => decodeCbor(bytes));
  const vectors = new Float32Array(stored.groups.vectors);
  for (let start = 0; start < vectors.length; start += DIMENSIONS) {
    const scale = 1 / Math.sqrt(computeDotProduct(vectors, start, vectors, start, DIMENSIONS));
    for (let index = start; index < start + DIMENSIONS; index++) vectors[index] *= scale;
  }
  return { ...stored, groups: { ...stored.groups, vectors } };
}

export const readSummary = (): Summary => decodeSummary(readFileSync(SUMMARY_FILE));
