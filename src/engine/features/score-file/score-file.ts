import { buildRecord } from '../../../core/math/records.ts';
import { formatConversation, parseConversation } from '../../../core/prompts/conversation.ts';
import type { Assessment } from '../../../core/scoring/assessment.ts';
import { RISK_LEVELS } from '../../../core/scoring/risk.ts';
import type { ErrorData } from '../../../shared/errors.ts';
import type { ReportProgress } from '../../../shared/progress.ts';
import { resolveModelName } from '../../bank/names.ts';
import { getBankSnapshot } from '../../bank/snapshot.ts';
import { createScratchDirectory } from '../../storage/scratch.ts';
import { type PromptColumn, describePromptParts } from '../../tables/prompt-column.ts';
import type { Table, TableRow } from '../../tables/table.ts';
import { assessPrompts, type AssessAccess } from '../assess/assess.ts';
import { promptSchema, type ScoringOptions } from '../assess/request.ts';
import type { Context } from '../context.ts';
import { openPromptFile, type PromptFileOptions } from '../importing/prompt-file.ts';
import { ScoredRows } from './scored-rows.ts';
import { SCORE_NAMES, type ScoreName } from './view.ts';

/** Large enough to saturate all cores; bounded so that memory use is independent of file size. */
const BATCH_LIMITS = { rows: 1_000, characters: 20_000_000 };

export interface ScoreFileRequest extends PromptFileOptions {
  options: ScoringOptions;
  system?: string;
  keepsAssessments: boolean;
}

export interface ScoredFile extends Pick<Table, 'name' | 'columns' | 'notes'> {
  id: string;
  column: string;
  rows: number;
  errors: number;
  unfamiliar: number;
  truncated: number;
  /** By scorer, the row count for each of `RISK_LEVELS`. */
  levels: Record<ScoreName, number[]>;
  /** The bank and preset used for scoring; null if no row was scored. */
  settings: Pick<Assessment, 'bank' | 'preset'> | null;
}

interface PromptRow extends TableRow {
  prompt: string;
  validationError: ErrorData | undefined;
}

async function* readBatches(
  table: Table,
  column: PromptColumn,
  system?: string,
): AsyncGenerator<PromptRow[]> {
  let batch: PromptRow[] = [];
  let characterCount = 0;
  for await (const row of table.rows()) {
    const text = column.read(row.cells);
    const prompt =
      system?.trim() && text.trim()
        ? formatConversation([{ role: 'system', content: system }, ...parseConversation(text)])
        : text;
    const message = row.error ?? promptSchema.safeParse(prompt).error?.issues[0].message;
    batch.push({
      ...row,
      prompt,
      validationError: message === undefined ? undefined : { code: 'invalid-input', message },
    });
    characterCount += prompt.length;
    if (batch.length < BATCH_LIMITS.rows && characterCount < BATCH_LIMITS.characters) continue;
    yield batch;
    [batch, characterCount] = [[], 0];
  }
  yield batch;
}

function accumulateCounts(file: ScoredFile, assessment: Assessment): void {
  for (const scorer of SCORE_NAMES) file.levels[scorer][RISK_LEVELS.indexOf(assessment[scorer].risk)]++;
  file.unfamiliar += Number(assessment.verdict.unfamiliar);
  file.truncated += Number(assessment.truncated);
  file.settings ??= { bank: assessment.bank, preset: assessment.preset };
}

/** Scores each row of a table. An invalid row is stored with its error and does not abort the job. */
export async function scoreFile(
  context: AssessAccess & Pick<Context, 'paths'>,
  path: string,
  request: ScoreFileRequest,
  report: ReportProgress,
): Promise<ScoredFile> {
  report({ step: 'Reading the file' });
  const { table, getPromptColumn } = await openPromptFile(path, request);
  const column = getPromptColumn();
  const { model: requestedModel } = request.options;
  const model =
    requestedModel === undefined ? null : resolveModelName(await getBankSnapshot(context), requestedModel);
  // The rows belong to the job's process until they are complete, so that cancelling the job deletes them.
  const jobDirectory = createScratchDirectory(context.paths.scratch);
  const scored = ScoredRows.create(jobDirectory, table.columns, { path, model });
  const { name, columns } = table;
  const notes = [...table.notes, ...describePromptParts(column)];
  const file: ScoredFile = {
    id: scored.id,
    name,
    columns,
    notes,
    column: column.name,
    rows: 0,
    errors: 0,
    unfamiliar: 0,
    truncated: 0,
    settings: null,
    levels: buildRecord(SCORE_NAMES, () => RISK_LEVELS.map(() => 0)),
  };
  try {
    for await (const batch of readBatches(table, column, request.system)) {
      const prompts = batch.filter(({ validationError }) => !validationError).map(({ prompt }) => prompt);
      const assessments: Assessment[] = [];
      for await (const assessment of assessPrompts(context, prompts, request.options)) {
        report({
          step: 'Scoring the prompts',
          done: file.rows + assessments.push(assessment),
          total: table.rowCount,
        });
        accumulateCounts(file, assessment);
      }
      let assessmentIndex = 0;
      const results = batch.map(({ number: row, cells, prompt, validationError }) => ({
        row,
        cells,
        result: validationError ? { row, prompt, error: validationError } : assessments[assessmentIndex++],
      }));
      scored.add(results, request.keepsAssessments);
      file.rows += batch.length;
      file.errors += batch.length - prompts.length;
    }
  } catch (error) {
    scored.close();
    ScoredRows.discard(jobDirectory, scored.id);
    throw error;
  }
  scored.moveTo(createScratchDirectory(context.paths.scratch, process.ppid));
  return file;
}
