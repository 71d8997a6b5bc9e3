import type { TaskKind } from '../../core/prompts/task-kind.ts';
import type { Database } from '../storage/database.ts';
import { loadVectors } from './corpus.ts';
import { prepareIdentityLookup } from './identity.ts';
import { OutcomeReader, type ModelOutcome } from './outcome-reader.ts';
import { preparePromptRowLookup } from './prompt-outcomes.ts';
import type { Partition } from './schema.ts';

export interface StoredQuestion {
  id: number;
  layer: Partition;
  key: string;
  prompt: string;
  source: string;
  domain: string;
  subject: string | null;
  answer: string | null;
  /** How to compare a response with `answer`, if the import named a grader. */
  grader: string | null;
  difficulty: number;
  successRate: number;
  /** Null for a rate from an unknown number of models; 0 for a guess. */
  modelsTested: number | null;
}

const COLUMNS = `id, layer, key, prompt, source, domain, subject, answer, grader, difficulty,
  success_rate AS successRate, models_tested AS modelsTested`;

/** Single-question queries. The statements are prepared once, because every scoring call runs several. */
export class QuestionReader {
  /** The identity digest under which a prompt is stored. */
  readonly resolveIdentity: (prompt: string) => string;
  /** The rows of every source that has an identity digest, with their outcomes. */
  readonly listPromptRows;
  readonly #db;
  readonly #selectById;
  readonly #selectByIdentity;
  readonly #outcomes;

  constructor(db: Database) {
    this.resolveIdentity = prepareIdentityLookup(db);
    this.#db = db;
    this.#selectById = db.prepare<[number], StoredQuestion>(`SELECT ${COLUMNS} FROM questions WHERE id = ?`);
    this.#selectByIdentity = db.prepare<[string], StoredQuestion>(
      `SELECT ${COLUMNS} FROM questions WHERE identity = ? AND same_as IS NULL AND models_tested IS NOT 0 ORDER BY id LIMIT 1`,
    );
    this.#outcomes = new OutcomeReader(db);
    this.listPromptRows = preparePromptRowLookup(db, this.#outcomes);
  }

  getById(id: number): StoredQuestion | undefined {
    return this.#selectById.get(id);
  }

  listTaskKinds(sources: string[]): (TaskKind | null)[] {
    return this.#db
      .prepare<[string], TaskKind | null>(
        'SELECT DISTINCT kind FROM questions WHERE source IN (SELECT value FROM json_each(?))',
      )
      .pluck()
      .all(JSON.stringify(sources));
  }

  getVectors(ids: number[]): Float32Array {
    return loadVectors(this.#db, ids);
  }

  /** The measured question whose `computeIdentityDigest` equals `identity`, if any. */
  findMeasured(identity: string): StoredQuestion | undefined {
    return this.#selectByIdentity.get(identity);
  }

  /** Public and imported outcomes of the question `id`, averaged over each model's repeated runs. */
  getOutcomes(id: number): ModelOutcome[] {
    return this.#outcomes.listOutcomes(id, 'question');
  }

  /** Only the outcomes that this row's own source brought. */
  getRowOutcomes(id: number): ModelOutcome[] {
    return this.#outcomes.listOutcomes(id, 'row');
  }
}
