import type { ReportProgress } from '../../../shared/progress.ts';
import type { BankAccess } from '../../bank/access.ts';
import { getBankSnapshot } from '../../bank/snapshot.ts';
import type { Context } from '../context.ts';
import type { ImportResults } from './read-results.ts';
import { mapReportedNames } from './store/outcome-updater.ts';

const MAX_LISTED_SKIPS = 1_000;
const SAMPLE_ROW_COUNT = 8;

/** A bounded-size summary of the parsed files, for display. */
export interface ImportOverview extends Omit<ImportResults, 'rows'> {
  /** Number of distinct prompts. */
  questions: number;
  sources: string[];
  /** `isKnown` is true if the bank already has the model, which links these rows to the bank's scale. */
  models: { name: string; outcomes: number; meanScore: number; isKnown: boolean }[];
  /** Number of prompts that the encoder truncates. */
  cut: number;
  /** Number of rows whose domain will be assigned by a nearest-neighbor vote. */
  withoutDomain: number;
  /** Number of rows with a success rate and `modelsTested` = 0. */
  guesses: number;
  /** Total number of skips; `skipped` lists only the first `MAX_LISTED_SKIPS`. */
  skippedCount: number;
  sample: {
    prompt: string;
    domain?: string;
    successRate?: number;
    outcomes: { model: string; score: number }[];
  }[];
}

export async function buildImportOverview(
  context: BankAccess & Pick<Context, 'embeddings'>,
  { rows, skipped, ...results }: ImportResults,
  report: ReportProgress,
): Promise<ImportOverview> {
  const [snapshot, embedder] = await Promise.all([getBankSnapshot(context), context.embeddings.load()]);
  const totals = new Map<string, { outcomes: number; sum: number }>();
  const modelNames = mapReportedNames(context.bank, rows);
  let truncatedCount = 0;
  for (const [done, { prompt, outcomes }] of rows.entries()) {
    report({ step: 'Checking the prompts', done, total: rows.length });
    if (embedder.isTruncated(prompt)) truncatedCount++;
    for (const [model, score] of outcomes ?? []) {
      const name = modelNames.get(model) ?? model;
      const total = totals.get(name) ?? { outcomes: 0, sum: 0 };
      if (total.outcomes++ === 0) totals.set(name, total);
      total.sum += score;
    }
  }
  const knownModels = new Set(snapshot.models.map(({ name }) => name));
  return {
    ...results,
    questions: rows.length,
    sources: [...new Set(rows.map(({ source }) => source ?? results.source))],
    models: [...totals]
      .sort(([a], [b]) => a.localeCompare(b))
      .map(([name, { outcomes, sum }]) => ({
        name,
        outcomes,
        meanScore: sum / outcomes,
        isKnown: knownModels.has(name),
      })),
    cut: truncatedCount,
    withoutDomain: rows.filter(({ domain }) => !domain).length,
    guesses: rows.filter(({ modelsTested }) => modelsTested === 0).length,
    skipped: skipped.slice(0, MAX_LISTED_SKIPS),
    skippedCount: skipped.length,
    sample: rows.slice(0, SAMPLE_ROW_COUNT).map(({ prompt, domain, successRate, outcomes = [] }) => ({
      prompt: prompt.slice(0, 2000),
      domain,
      successRate,
      outcomes: [...outcomes].map(([model, score]) => ({ model, score })),
    })),
  };
}
