import type { TaskKind } from '../../core/prompts/task-kind.ts';
import { viewAsBuffer } from '../storage/bytes.ts';
import type { Database } from '../storage/database.ts';
import { prepareRunsPacking, prepareRunsUpdate } from './outcome-runs.ts';
import type { Partition } from './schema.ts';

export interface NewQuestion {
  key: string;
  prompt: string;
  domain: string;
  kind?: TaskKind;
  subject?: string;
  answer?: string;
  grader?: string;
  identity: string;
  stem: string;
  difficulty: number;
  successRate: number;
  modelsTested: number | null;
  vector: Float32Array;
  stemOnlyVector?: Float32Array;
  /** One run per entry. */
  outcomes?: Iterable<readonly [model: string, score: number]>;
}

export interface SourceWriter {
  /** Returns the question's id. */
  addQuestion(question: NewQuestion): number;
}

/** Returns a writer that adds rows to `source`, creating the source if needed. Must be called inside a transaction. */
export function createSourceWriter(db: Database, source: string, partition: Partition): SourceWriter {
  db.prepare('INSERT OR IGNORE INTO sources VALUES (?, ?)').run(source, partition);
  const insertQuestion = db.prepare(
    `INSERT INTO questions (layer, source, key, domain, kind, subject, answer, grader, identity, stem, difficulty, success_rate, models_tested, prompt)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
  );
  const insertVector = db.prepare('INSERT INTO vectors VALUES (?, ?, ?)');
  const [packRuns, updateRuns] = [prepareRunsPacking(db), prepareRunsUpdate(db)];
  return {
    addQuestion(question) {
      const { lastInsertRowid: id } = insertQuestion.run(
        partition,
        source,
        question.key,
        question.domain,
        question.kind,
        question.subject,
        question.answer,
        question.grader,
        question.identity,
        question.stem,
        question.difficulty,
        question.successRate,
        question.modelsTested,
        question.prompt,
      );
      insertVector.run(
        id,
        viewAsBuffer(question.vector),
        question.stemOnlyVector && viewAsBuffer(question.stemOnlyVector),
      );
      updateRuns(Number(id), packRuns(question.outcomes ?? []));
      return Number(id);
    },
  };
}

export function updateDifficulties(db: Database, ids: Int32Array, difficulty: Float32Array): void {
  const update = db.prepare('UPDATE questions SET difficulty = ? WHERE id = ?');
  ids.forEach((id, row) => update.run(difficulty[row], id));
}
