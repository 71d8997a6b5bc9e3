import { randomUUID } from 'node:crypto';
import type { Corpus } from '../../../core/datasets/corpus.ts';
import {
  createRowIndices,
  splitFoldsBySource,
  splitFolds,
  type Fold,
  splitSourcesIntoFolds,
} from '../../../core/datasets/folds.ts';
import { evaluatePredictions } from '../../../core/evaluation/evaluate.ts';
import type { Prediction } from '../../../core/evaluation/prediction.ts';
import type { Run } from '../../../core/evaluation/run.ts';
import type { Settings } from '../../../core/scoring/preset.ts';
import { TogmalError } from '../../../shared/errors.ts';
import type { ReportProgress } from '../../../shared/progress.ts';
import { getCachedNeighborLists } from '../../bank/cached-neighbor-lists.ts';
import { loadCorpus } from '../../bank/corpus.ts';
import { computeIdentityDigest } from '../../bank/digest.ts';
import { getBankKind, requireFullBank } from '../../bank/public-fit.ts';
import { getBankSnapshot } from '../../bank/snapshot.ts';
import { loadLabeledPrompts } from '../../training/labeled-prompts.ts';
import type { AssessAccess } from '../assess/assess.ts';
import type { Context } from '../context.ts';
import { crossValidatePublicPartition } from './public-folds.ts';
import type { EvaluateInput } from './request.ts';
import { saveRun } from './saved-runs.ts';
import { resolveEvaluationPreset } from './settings.ts';
import { predictFile } from './test-file.ts';
import { crossValidateUserPartition } from './user-folds.ts';

/** With fewer groups, a fold would contain only one or two questions. */
const MIN_GROUP_COUNT = 10;
const DEFAULT_FOLD_COUNT = 5;

interface TestResult {
  predictions: Prediction[];
  /** One key per row; see `saveRun`. */
  keys: string[];
  folds: number;
  leftOut: number;
  notes: string[];
}

/** Evaluates the scorers on held-out questions, by cross-validation or on `input.file`, and saves the run. */
export async function runEvaluation(
  context: AssessAccess & Pick<Context, 'files'>,
  input: EvaluateInput,
  report: ReportProgress,
): Promise<Run> {
  const { kind, layer: partition, seed, file, choices: importOptions } = input;
  const { name: presetName, ...settings } = resolveEvaluationPreset(context.workspace, input);
  const bank = getBankKind(context.bank);
  let testResult: TestResult;
  if (file) {
    const testFile = { path: context.files.getPath(file), name: file.name, choices: importOptions };
    const { prompts, ...rest } = await predictFile(
      context,
      await getBankSnapshot(context),
      testFile,
      settings,
      report,
    );
    testResult = { ...rest, keys: prompts, folds: 0 };
  } else {
    testResult = await crossValidatePartition(context, input, settings, report);
  }

  report({ step: 'Working out the intervals' });
  const { predictions, keys, folds: foldCount, leftOut: excludedCount, notes } = testResult;
  const run: Run = {
    id: randomUUID(),
    at: new Date().toISOString(),
    kind,
    settings: {
      bank,
      preset: presetName,
      ...settings,
      layer: partition,
      folds: foldCount,
      seed,
      file: file?.name ?? null,
    },
    leftOut: excludedCount,
    notes,
    ...evaluatePredictions(predictions, seed),
  };
  saveRun(context.workspace, run, predictions, keys);
  return run;
}

async function crossValidatePartition(
  context: AssessAccess,
  input: EvaluateInput,
  settings: Settings,
  report: ReportProgress,
): Promise<TestResult> {
  const { bank, cache } = context;
  const { layer: partition } = input;
  report({ step: 'Loading the questions' });
  const [revision, corpus] = bank.transaction(
    () =>
      [
        partition === 'public' ? requireFullBank(bank, 'Evaluating') : null,
        loadCorpus(bank, partition),
      ] as const,
  )();
  const folds = buildFolds(corpus, input);
  const predictions =
    revision === null
      ? await crossValidateUserPartition(await getBankSnapshot(context), corpus, folds, settings, report)
      : await crossValidatePublicPartition(
          { corpus, labeled: await loadLabeledPrompts(context, corpus) },
          await getCachedNeighborLists(cache, partition, revision, () => corpus, report),
          folds,
          settings,
          report,
        );
  return {
    predictions,
    keys: corpus.prompts.map(computeIdentityDigest),
    folds: folds.length,
    leftOut: 0,
    notes: [],
  };
}

function buildFolds(
  corpus: Corpus,
  { kind, layer: partition, folds: foldCount, seed }: EvaluateInput,
): Fold[] {
  const groupCount = new Set(corpus.group).size;
  if (groupCount < MIN_GROUP_COUNT) {
    const hint = partition === 'own' ? ' Import some results first.' : '';
    throw new TogmalError(
      'invalid-input',
      `Evaluating needs at least ${MIN_GROUP_COUNT} different questions with measured results, and there are ${groupCount}.${hint}`,
    );
  }
  const rows = createRowIndices(corpus.size);
  if (kind === 'folds') return splitFolds(corpus, rows, foldCount ?? DEFAULT_FOLD_COUNT, seed);
  const folds =
    foldCount === undefined ? splitFoldsBySource(corpus) : splitSourcesIntoFolds(corpus, rows, foldCount);
  if (folds.every(({ train }) => train.length > 0)) return folds;
  throw new TogmalError(
    'invalid-input',
    'Leave-one-source-out cross-validation needs at least two sources with distinct questions.',
  );
}
