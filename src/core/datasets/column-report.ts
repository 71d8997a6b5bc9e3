export const COLUMN_ROLE_LABELS = {
  prompt: 'prompt',
  option: 'answer option',
  outcome: 'outcomes',
  model: 'model name',
  domain: 'domain',
  key: 'id',
  answer: 'expected answer',
  grader: 'grader',
  unused: 'not used',
} as const;

/** What became of one column of a table, or of one metric of a log. */
export interface ColumnReport {
  name: string;
  role: keyof typeof COLUMN_ROLE_LABELS;
  /** The first value, shortened. */
  example: string;
  /** For an outcome column that holds one model: the model as the file names it. */
  model?: string;
  /** For an outcome column: whether a high value is read as a failure. */
  isInverted?: boolean;
}

export const formatColumnRole = ({ role, model }: ColumnReport): string =>
  model === undefined ? COLUMN_ROLE_LABELS[role] : `${COLUMN_ROLE_LABELS[role]} of ${model}`;
