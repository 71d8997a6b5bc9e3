import { getVector } from '../../../core/datasets/corpus.ts';
import type { Prediction } from '../../../core/evaluation/prediction.ts';
import { fitRaschModel } from '../../../core/irt/rasch.ts';
import { getPanelAbilities } from '../../../core/irt/reference-panel.ts';
import { splitOptions, computeGroupKey } from '../../../core/prompts/question.ts';
import type { Settings } from '../../../core/scoring/preset.ts';
import { TogmalError } from '../../../shared/errors.ts';
import type { ReportProgress } from '../../../shared/progress.ts';
import { LabelEncoder, buildOutcomeTable } from '../../bank/corpus.ts';
import type { BankSnapshot } from '../../bank/snapshot.ts';
import type { Context } from '../context.ts';
import type { ImportOptions } from '../importing/import-options.ts';
import { readResultFiles } from '../importing/read-results.ts';
import { mapReportedNames } from '../importing/store/outcome-updater.ts';
import type { UserRow } from '../importing/store/user-row.ts';
import { scoreTestPrompt, buildPrediction } from './score-prompt.ts';

export interface TestFile {
  path: string;
  name: string;
  choices: ImportOptions;
}

/** Scores the rows of a labeled file against the current bank, without importing them. */
export async function predictFile(
  context: Pick<Context, 'bank' | 'embeddings'>,
  snapshot: BankSnapshot,
  file: TestFile,
  settings: Settings,
  report: ReportProgress,
) {
  const results = await readResultFiles([file.path], file.choices, report);
  const measured = results.rows.filter(({ modelsTested }) => modelsTested !== 0);
  const rows = measured.filter(
    ({ prompt }) => !snapshot.questions.findMeasured(snapshot.questions.resolveIdentity(prompt)),
  );
  const [guessCount, duplicateCount] = [results.rows.length - measured.length, measured.length - rows.length];
  if (rows.length === 0) {
    throw new TogmalError(
      'invalid-input',
      `No row of ${file.name} is left to test on: ${duplicateCount} are already in the bank, and ${guessCount} are guesses that no model was tested on.`,
    );
  }

  const prompts = rows.map(({ prompt }) => prompt);
  const vectors = await context.embeddings.embedAll(prompts, (done) =>
    report({ step: 'Embedding the questions', done, total: rows.length }),
  );
  const scoredPrompts = prompts.map((prompt, promptIndex) => {
    report({ step: 'Scoring the questions', done: promptIndex, total: rows.length });
    return scoreTestPrompt(snapshot, prompt, getVector(vectors, promptIndex), settings);
  });

  const [groupEncoder, sourceEncoder, domainEncoder] = [
    new LabelEncoder(),
    new LabelEncoder(),
    new LabelEncoder(),
  ];
  const source = Int32Array.from(rows, (row) => sourceEncoder.encode(row.source ?? file.name));
  const {
    outcomes,
    difficulty,
    models,
    unlinked: unlinkedModels,
  } = linkToBankScale(snapshot, rows, source, mapReportedNames(context.bank, rows));
  const group = Int32Array.from(prompts, (prompt) =>
    groupEncoder.encode(computeGroupKey(splitOptions(prompt).text)),
  );
  const domain = Int32Array.from(rows, (row, index) =>
    domainEncoder.encode(row.domain?.trim().toLowerCase() || scoredPrompts[index].domain),
  );
  const labels = {
    outcomes,
    difficulty,
    group,
    source,
    domain,
    sources: sourceEncoder.names,
    domains: domainEncoder.names,
  };
  const constant = snapshot.predictor.intercept;
  const sourceMeans = new Map(
    snapshot.totals?.sources.map(({ name, meanDifficulty }) => [name, meanDifficulty]),
  );
  const predictions = scoredPrompts.map((scoredPrompt, row): Prediction => {
    const prediction = buildPrediction(snapshot, labels, row, scoredPrompt, models);
    return { ...prediction, constant, sourceMean: sourceMeans.get(prediction.source) ?? constant };
  });

  const notes = [
    ...results.files.flatMap((summary) => summary.notes).slice(0, 10),
    guessCount > 0 && `${guessCount} of the rows are guesses that no model was tested on, and were left out.`,
    results.skipped.length > 0 &&
      `${results.skipped.length} of the rows could not be read. A preview of the import lists them.`,
    snapshot.kind === 'summary' &&
      'The summary holds no texts, so public questions in the file cannot be recognised and left out.',
    unlinkedModels.length > 0 &&
      `Nothing links ${unlinkedModels.join(', ')} to the bank's models, so ability is taken as average. AUROC is little affected; R², ECE and coverage may be.`,
  ].filter((note) => note !== false);
  return { predictions, prompts, leftOut: duplicateCount, notes };
}

/**
 * Estimates the difficulty of `rows` on the bank's scale as an import does: a Rasch fit with the known abilities
 * fixed.
 */
function linkToBankScale(
  { models: bankModels, predictor }: BankSnapshot,
  rows: UserRow[],
  source: Int32Array,
  modelNames: Map<string, string>,
) {
  const outcomes = buildOutcomeTable(rows.length, (row) =>
    Array.from(rows[row].outcomes ?? [], ([model, score]) => [modelNames.get(model) ?? model, score]),
  );
  const { abilities, isAnchored, difficulty } = fitRaschModel(outcomes, source, {
    fixedAbilities: outcomes.models.map(
      (name) => bankModels.find((model) => model.name === name)?.ability ?? null,
    ),
    panel: getPanelAbilities(new Map(predictor.models.map(({ name, ability }) => [name, ability]))),
  });
  return {
    outcomes,
    difficulty: difficulty.map((linkedDifficulty, row) =>
      rows[row].outcomes?.size ? linkedDifficulty : 1 - (rows[row].successRate ?? 0),
    ),
    models: outcomes.models
      .map((name, index) => ({ name, ability: abilities[index] }))
      .filter(({ name }) => !predictor.models.some((model) => model.name === name)),
    unlinked: outcomes.models.filter((_, index) => !isAnchored[index]),
  };
}
