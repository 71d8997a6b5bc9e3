/** What a prompt asks a model to do, independent of its domain. */
export const TASK_KINDS = [
  'exam question',
  'obscure fact',
  'false premise',
  'trick question',
  'over-refusal',
  'format constraints',
  'open-ended request',
  'arithmetic',
  'letters and spelling',
  'puzzle',
  'planning',
  'writing code',
  'SQL',
] as const;

export type TaskKind = (typeof TASK_KINDS)[number];

/** What was measured on the public questions of one kind. */
export interface TaskKindTotals {
  kind: TaskKind;
  questions: number;
  meanDifficulty: number;
}
