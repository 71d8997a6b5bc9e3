/** A read-only view of scores by model. A `Map` is one; files are read into a more compact form. */
export type ModelScores = Pick<
  ReadonlyMap<string, number>,
  'size' | 'get' | 'has' | 'keys' | 'values' | typeof Symbol.iterator
>;

/** One question from the user's files, with either each model's outcome or only a success rate. */
export interface UserRow {
  prompt: string;
  /** Set if another row differs from this one only in case or indentation, which then identify the question. */
  hasExactIdentity?: boolean;
  /** Set when a file has several sources; defaults to the import's source. */
  source?: string;
  subject?: string;
  /** The expected answer. */
  answer?: string;
  /** The text of the file's `grader` column. */
  grader?: string;
  /** The question's id in the file. */
  key?: string;
  /** If omitted, assigned by a nearest-neighbor vote. */
  domain?: string;
  /** Scores from 0 (incorrect) to 1 (correct), by canonical model name. */
  outcomes?: ModelScores;
  successRate?: number;
  /** Number of models behind `successRate`, if the file gives it; 0 marks a guess. */
  modelsTested?: number;
}
