import { canonicalizeModelName } from '../../bank/model-names.ts';
import { getCellText } from '../../tables/cell.ts';
import { findColumn, formatColumnList } from '../../tables/column-names.ts';
import { promptSchema } from '../assess/request.ts';
import { type ImportOptions, OptionRequiredError } from './import-options.ts';
import type { ImportEntry, ParsedFile, Series } from './importer.ts';
import { inferOutcomeScale, type OutcomeScale, SeriesStatistics } from './outcome-scale.ts';
import { parseRawScore } from './raw-score.ts';

/** A row of a file with its scores normalized to [0, 1]. */
export interface ImportAttempt extends Omit<ImportEntry, 'series' | 'values' | 'error'> {
  /** Parallel to `scores`: each model as the file spells it, or null for a success rate. Shared between rows. */
  models: (string | null)[];
  scores: number[];
}

export interface SkippedRow {
  file: string;
  row: number;
  /** Set when only this column's value was skipped, and the row's other outcomes were kept. */
  column?: string;
  reason: string;
}

function getEntryError({ error, prompt }: ImportEntry): string | undefined {
  const issue = promptSchema.safeParse(prompt).error?.issues[0];
  return error ?? (issue && `${issue.message}.`);
}

/** Memoizes `compute` for consecutive calls with the same array, as the rows of a wide table make. */
function memoizeLast<Value>(compute: (series: Series[]) => Value): (series: Series[]) => Value {
  let last: { series: Series[]; value: Value } | undefined;
  return (series) => (last = last?.series === series ? last : { series, value: compute(series) }).value;
}

/** By series name. */
function inferScales(entries: ImportEntry[], importOptions: ImportOptions): Map<string, OutcomeScale> {
  const byName = new Map<string, { series: Series; statistics: SeriesStatistics }>();
  const getStatistics = memoizeLast((list) =>
    list.map((series) => {
      const item = byName.get(series.name) ?? { series, statistics: new SeriesStatistics() };
      byName.set(series.name, item);
      return item.statistics;
    }),
  );
  for (const { series, values, error, prompt } of entries) {
    const statistics = getStatistics(series);
    if (!error && prompt !== '')
      values.forEach((value, index) => statistics[index].add(parseRawScore(value)));
  }
  const names = [...byName.keys()];
  const inverted = Object.entries(importOptions.inverted ?? {}).flatMap(([requested, isInverted]) => {
    const name = names.includes(requested) ? requested : findColumn(names, [requested]);
    return name === undefined ? [] : [[name, isInverted] as const];
  });
  const options = { ...importOptions, inverted: Object.fromEntries(inverted) };
  return new Map(
    [...byName].map(([name, { series, statistics }]) => [
      name,
      inferOutcomeScale(series, statistics, options),
    ]),
  );
}

function requireSingleModel(entries: ImportEntry[], file: string): void {
  const lists = new Set(entries.map(({ series }) => series));
  const spellings = new Set([...lists].flat().flatMap(({ model }) => model ?? []));
  const models = [...new Set([...spellings].map(canonicalizeModelName))];
  if (models.length <= 1) return;
  throw new OptionRequiredError(
    'model',
    `${file} holds several models (${formatColumnList(models)}), so one name cannot be given to them.`,
  );
}

/** Normalizes the raw values of a file, and lists the rows and values that are invalid. */
export function extractAttempts(
  { entries }: ParsedFile,
  file: string,
  importOptions: ImportOptions,
): { attempts: ImportAttempt[]; skipped: SkippedRow[]; scales: Map<string, OutcomeScale> } {
  if (importOptions.model !== undefined) requireSingleModel(entries, file);
  const scales = inferScales(entries, importOptions);
  const resolveSeries = memoizeLast((series) => ({
    rowScales: series.map(({ name }) => scales.get(name)),
    allModels: series.map(({ model }) => model && (importOptions.model ?? model)),
  }));
  const skipped: SkippedRow[] = [];

  const attempts = entries.flatMap((entry): ImportAttempt | [] => {
    const { series, values, row, ...fields } = entry;
    const { rowScales, allModels } = resolveSeries(series);
    const invalidIndexes: number[] = [];
    const allScores = values.map((value, index) => {
      const rawScore = parseRawScore(value);
      const score = rowScales[index]?.normalize(rawScore);
      if (score === undefined && rawScore.kind !== 'missing') invalidIndexes.push(index);
      return score ?? NaN;
    });
    // A large file's raw values would otherwise stay in memory beside its scores.
    entry.values = [];
    const isComplete = !allScores.includes(NaN);
    const scores = isComplete ? allScores : allScores.filter((score) => !Number.isNaN(score));
    const reason =
      getEntryError(entry) ??
      (scores.length + invalidIndexes.length === 0 ? 'It has no outcome.' : undefined);
    if (reason !== undefined) {
      skipped.push({ file, row, reason });
      return [];
    }
    for (const index of scores.length > 0 ? invalidIndexes : invalidIndexes.slice(0, 1)) {
      const { name } = series[index];
      const cellReason = `"${getCellText(values[index]).slice(0, 40)}" under "${name}" is not an outcome.`;
      skipped.push({ file, row, reason: cellReason, ...(scores.length > 0 && { column: name }) });
    }
    const models = isComplete ? allModels : allModels.filter((_, index) => !Number.isNaN(allScores[index]));
    return scores.length > 0 ? { ...fields, row, models, scores } : [];
  });
  return { attempts, skipped, scales };
}
