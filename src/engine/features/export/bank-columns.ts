/** The original ToGMAL's eight columns, in its order, followed by this project's. */
export const BANK_COLUMNS = [
  'question_id',
  'question_text',
  'source_benchmark',
  'domain',
  'success_rate',
  'difficulty_score',
  'difficulty_label',
  'num_models_tested',
  'layer',
  'subject',
  'answer',
  'grader',
] as const;

/** Prefix of the per-model outcome columns, which follow `BANK_COLUMNS`. */
export const OUTCOME_PREFIX = 'outcome:';
