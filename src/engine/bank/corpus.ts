import { DIMENSIONS, type Corpus, type OutcomeTable } from '../../core/datasets/corpus.ts';
import type { TaskKind } from '../../core/prompts/task-kind.ts';
import { createSharedFloat32Array, createSharedInt32Array } from '../runtime/shared-arrays.ts';
import { viewAsBuffer } from '../storage/bytes.ts';
import type { Database } from '../storage/database.ts';
import { orderBySource, listFittedSources } from './fitted-sources.ts';
import { OutcomeReader, type OutcomeScope } from './outcome-reader.ts';
import type { Partition } from './schema.ts';

/** Assigns consecutive integer codes to names, from 0, in order of first occurrence. */
export class LabelEncoder {
  readonly #codes = new Map<string, number>();

  encode(name: string): number {
    if (!this.#codes.has(name)) this.#codes.set(name, this.#codes.size);
    return this.#codes.get(name) ?? 0;
  }

  get names(): string[] {
    return [...this.#codes.keys()];
  }
}

/** The labels of each corpus row, without its prompt, vectors or outcomes. */
export interface CorpusLabels extends Omit<Corpus, 'prompts' | 'vectors' | 'outcomes' | 'stemOnly'> {
  /** Mean score of the models that answered the question. */
  successRate: number[];
}

/**
 * Labels of the measured questions in `partition`, ordered by id. Guesses and duplicate rows are excluded. Public
 * rows are those of `sources` (default: the public fit's), in that order.
 */
export function loadLabels(db: Database, partition: Partition, sources?: readonly string[]): CorpusLabels {
  const storedRows = db
    .prepare<[Partition], [number, number, string, string, string, number, TaskKind | null]>(
      `SELECT id, difficulty, stem, source, domain, success_rate, kind FROM questions
       WHERE layer = ? AND same_as IS NULL AND models_tested IS NOT 0 ORDER BY id`,
    )
    .raw()
    .all(partition);
  const rows =
    partition === 'public'
      ? orderBySource(storedRows, sources ?? listFittedSources(db), (row) => row[3])
      : storedRows;
  const rowCount = rows.length;
  const [ids, group, source, domain] = Array.from({ length: 4 }, () => createSharedInt32Array(rowCount));
  const [groupEncoder, sourceEncoder, domainEncoder] = [
    new LabelEncoder(),
    new LabelEncoder(),
    new LabelEncoder(),
  ];
  const difficulty = createSharedFloat32Array(rowCount);
  rows.forEach(([id, rowDifficulty, groupKey, sourceName, domainName], row) => {
    ids[row] = id;
    difficulty[row] = rowDifficulty;
    group[row] = groupEncoder.encode(groupKey);
    source[row] = sourceEncoder.encode(sourceName);
    domain[row] = domainEncoder.encode(domainName);
  });
  return {
    size: rowCount,
    ids,
    difficulty,
    group,
    source,
    domain,
    sources: sourceEncoder.names,
    domains: domainEncoder.names,
    successRate: rows.map((row) => row[5]),
    kind: rows.map((row) => row[6]),
  };
}

/** The rows of `loadCorpusInputs`, with their outcomes. */
export function loadCorpus(db: Database, partition: Partition, sources?: readonly string[]): Corpus {
  return db.transaction(() => {
    const inputs = loadCorpusInputs(db, partition, sources);
    return { ...inputs, outcomes: loadOutcomes(db, inputs.ids, partition) };
  })();
}

/** The rows of `loadLabels`, with their prompts and vectors. */
export function loadCorpusInputs(
  db: Database,
  partition: Partition,
  sources?: readonly string[],
): Omit<Corpus, 'outcomes'> {
  return db.transaction(() => {
    const labels = loadLabels(db, partition, sources);
    const { ids } = labels;
    const selectPrompt = db.prepare<[number], string>('SELECT prompt FROM questions WHERE id = ?').pluck();
    return {
      ...labels,
      prompts: Array.from(ids, (id) => selectPrompt.get(id) ?? ''),
      vectors: loadVectors(db, ids),
      stemOnly: loadStemOnlyVectors(db, ids),
    };
  })();
}

/** The vectors of the questions `ids`, as a row-major matrix in shared memory. */
export function loadVectors(
  db: Database,
  ids: ArrayLike<number>,
  column: 'vector' | 'bare_vector' = 'vector',
): Float32Array {
  const select = db.prepare<[number], Buffer>(`SELECT ${column} FROM vectors WHERE question = ?`).pluck();
  const vectors = createSharedFloat32Array(ids.length * DIMENSIONS);
  const bytes = viewAsBuffer(vectors);
  for (let row = 0; row < ids.length; row++) select.get(ids[row])?.copy(bytes, row * DIMENSIONS * 4);
  return vectors;
}

function loadStemOnlyVectors(db: Database, ids: Int32Array): Corpus['stemOnly'] {
  const selectHasStemOnlyVector = db
    .prepare<[number], number>('SELECT bare_vector IS NOT NULL FROM vectors WHERE question = ?')
    .pluck();
  const rows = Int32Array.from(ids.keys()).filter((row) => selectHasStemOnlyVector.get(ids[row]));
  return {
    rows,
    vectors: loadVectors(
      db,
      rows.map((row) => ids[row]),
      'bare_vector',
    ),
  };
}

/**
 * Each model's outcome on the questions `ids`. The public partition uses only public outcomes, so imports cannot
 * affect it; the user partition also includes the outcomes of duplicate rows.
 */
export function loadOutcomes(db: Database, ids: ArrayLike<number>, partition: Partition): OutcomeTable {
  return db.transaction(readOutcomeTable)(
    new OutcomeReader(db),
    ids,
    partition === 'public' ? 'row' : 'question',
  );
}

function readOutcomeTable(reader: OutcomeReader, ids: ArrayLike<number>, scope: OutcomeScope): OutcomeTable {
  // The first pass only counts, so that the arrays are allocated once at their final size.
  const start = createSharedInt32Array(ids.length + 1);
  let count = 0;
  for (let row = 0; row < ids.length; row++) {
    reader.visitOutcomes(ids[row], scope, () => count++);
    start[row + 1] = count;
  }
  const [model, score] = [createSharedInt32Array(count), createSharedFloat32Array(count)];
  for (let row = 0; row < ids.length; row++) {
    let offset = start[row];
    reader.visitOutcomes(ids[row], scope, (modelIndex, modelScore) => {
      model[offset] = modelIndex;
      score[offset++] = modelScore;
    });
  }
  return { models: reader.modelNames, start, model, score };
}

export function buildOutcomeTable(
  rowCount: number,
  getOutcomes: (row: number) => Iterable<[string, number]>,
): OutcomeTable {
  const modelEncoder = new LabelEncoder();
  const start = createSharedInt32Array(rowCount + 1);
  const modelCodes: number[] = [];
  const scores: number[] = [];
  for (let row = 0; row < rowCount; row++) {
    for (const [name, score] of getOutcomes(row)) {
      modelCodes.push(modelEncoder.encode(name));
      scores.push(score);
    }
    start[row + 1] = modelCodes.length;
  }
  const [model, score] = [
    createSharedInt32Array(modelCodes.length),
    createSharedFloat32Array(modelCodes.length),
  ];
  model.set(modelCodes);
  score.set(scores);
  return { models: modelEncoder.names, start, model, score };
}
