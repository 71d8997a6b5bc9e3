import type { Grade, GradeResult } from '../../../core/grading/grade.ts';
import { TogmalError } from '../../../shared/errors.ts';
import type { ChatResponse } from '../../llm/chat.ts';
import type { Database } from '../../storage/database.ts';

export interface ResponseId {
  item: number;
  /** An index into the run's `models`. */
  model: number;
  /** From 0. */
  sample: number;
}

export interface StoredResponse extends ResponseId, ChatResponse, GradeResult {
  /** True when `grade` is the user's. `reason` is always the grader's. */
  isCorrected: boolean;
  /** True when it was copied from an earlier response to the same request. */
  isReused: boolean;
  judgeReply: string | null;
}

/** The effective grade of a row of `measure_responses`: 1, 0 or NULL. */
export const GRADE_SQL = 'coalesce(correction, passed)';

const ID_CONDITION = 'run = :run AND item = :item AND model = :model AND sample = :sample';
const COLUMNS = `item, model, sample, text, reasoning, is_truncated AS isTruncated, error, duration_ms AS durationMs,
  ${GRADE_SQL} AS grade, reason, correction NOTNULL AS isCorrected, is_reused AS isReused, judge_reply AS judgeReply`;

type ResponseRow = Omit<StoredResponse, 'grade' | 'isTruncated' | 'isCorrected' | 'isReused'> &
  Record<'grade' | 'isTruncated' | 'isCorrected' | 'isReused', number | null>;

const encodeGrade = (grade: Grade | null) => (grade === 'pass' ? 1 : grade === 'fail' ? 0 : null);

const decodeResponse = (row: ResponseRow): StoredResponse => ({
  ...row,
  grade: row.grade === null ? 'ungraded' : row.grade === 1 ? 'pass' : 'fail',
  isTruncated: row.isTruncated === 1,
  isCorrected: row.isCorrected === 1,
  isReused: row.isReused === 1,
});

/** The responses of one run. Each write is its own commit, so a killed run loses only the requests in flight. */
export class ResponseStore {
  readonly #run: string;
  readonly #statements;

  constructor(db: Database, runId: string) {
    const prepareSelect = (condition: string) =>
      db.prepare<object, ResponseRow>(`SELECT ${COLUMNS} FROM measure_responses WHERE ${condition}`);
    this.#run = runId;
    this.#statements = {
      selectById: prepareSelect(ID_CONDITION),
      selectByItem: prepareSelect('run = :run AND item = :item ORDER BY model, sample'),
      selectByKey: prepareSelect('request_key = :key AND error ISNULL ORDER BY rowid DESC LIMIT 1'),
      selectJudgeReply: db
        .prepare<[string], string>('SELECT judge_reply FROM measure_responses WHERE judge_key = ?')
        .pluck(),
      insert: db.prepare(
        `INSERT INTO measure_responses (run, item, model, sample, passed, is_truncated, is_reused, duration_ms, request_key, error, reason, text, reasoning)
         VALUES (:run, :item, :model, :sample, :passed, :isTruncated, :isReused, :durationMs, :key, :error, :reason, :text, :reasoning)
         ON CONFLICT DO UPDATE SET passed = :passed, is_truncated = :isTruncated, is_reused = :isReused, duration_ms = :durationMs,
           request_key = :key, error = :error, reason = :reason, text = :text, reasoning = :reasoning`,
      ),
      updateGrade: db.prepare(
        `UPDATE measure_responses SET passed = :passed, reason = :reason WHERE ${ID_CONDITION}`,
      ),
      updateJudgeReply: db.prepare(
        `UPDATE measure_responses SET judge_key = :key, judge_reply = :reply WHERE ${ID_CONDITION}`,
      ),
      updateCorrection: db.prepare(
        `UPDATE measure_responses SET correction = :correction WHERE ${ID_CONDITION}`,
      ),
    };
  }

  find(id: ResponseId): StoredResponse | undefined {
    const row = this.#statements.selectById.get(this.#bind(id));
    return row && decodeResponse(row);
  }

  get(id: ResponseId): StoredResponse {
    const response = this.find(id);
    if (response) return response;
    throw new TogmalError(
      'not-found',
      `The run has no response for item ${id.item}, model ${id.model} and sample ${id.sample}.`,
    );
  }

  listByItem(item: number): StoredResponse[] {
    return this.#statements.selectByItem.all({ run: this.#run, item }).map(decodeResponse);
  }

  /** The latest successful response to the request `key`, in any run. */
  findByRequestKey(key: string): ChatResponse | undefined {
    const row = this.#statements.selectByKey.get({ key });
    return row && decodeResponse(row);
  }

  /** A judge's reply to the request `key`, in any run. */
  findJudgeReply(key: string): string | undefined {
    return this.#statements.selectJudgeReply.get(key);
  }

  /** Replaces an earlier failed attempt. */
  save(
    id: ResponseId,
    key: string,
    response: ChatResponse,
    { grade, reason }: GradeResult,
    isReused: boolean,
  ): void {
    this.#statements.insert.run({
      ...response,
      ...this.#bind(id),
      key,
      reason,
      passed: encodeGrade(grade),
      isTruncated: Number(response.isTruncated),
      isReused: Number(isReused),
    });
  }

  setGrade(id: ResponseId, { grade, reason }: GradeResult): void {
    this.#statements.updateGrade.run({ ...this.#bind(id), passed: encodeGrade(grade), reason });
  }

  setJudgeReply(id: ResponseId, key: string | null, reply: string | null): void {
    this.#statements.updateJudgeReply.run({ ...this.#bind(id), key, reply });
  }

  setCorrection(id: ResponseId, grade: Grade | null): void {
    this.#statements.updateCorrection.run({ ...this.#bind(id), correction: encodeGrade(grade) });
  }

  #bind({ item, model, sample }: ResponseId) {
    return { run: this.#run, item, model, sample };
  }
}
