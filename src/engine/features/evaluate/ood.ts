import { getVector } from '../../../core/datasets/corpus.ts';
import { scoreWithSettings } from '../../../core/evaluation/prediction.ts';
import type { OodRun } from '../../../core/evaluation/run.ts';
import { computeMeanBy, buildRecord } from '../../../core/math/records.ts';
import type { Settings } from '../../../core/scoring/preset.ts';
import { RISK_LEVELS, type Risk, getRiskLevel } from '../../../core/scoring/risk.ts';
import { SCORERS, type Scorer } from '../../../core/scoring/scorers/index.ts';
import {
  UNFAMILIAR_THRESHOLD,
  getVerdictRisk,
  getConfidence,
  getVerdictScore,
} from '../../../core/scoring/verdict.ts';
import type { ReportProgress } from '../../../shared/progress.ts';
import { getCachedNeighborLists } from '../../bank/cached-neighbor-lists.ts';
import { loadCorpus, loadLabels } from '../../bank/corpus.ts';
import { HELD_OUT_PREDICTIONS } from '../../bank/public-fit.ts';
import { getBankSnapshot } from '../../bank/snapshot.ts';
import type { DownloadAccess } from '../../datasets/access.ts';
import { OOD_DATASETS } from '../../datasets/ood/index.ts';
import { loadOodPrompts } from '../../datasets/ood/prompts.ts';
import { readNeighborList } from '../../training/neighbor-lookup.ts';
import type { AssessAccess } from '../assess/assess.ts';
import type { Context } from '../context.ts';
import type { SettingsInput } from './request.ts';
import { getOodRunCollection } from './saved-runs.ts';
import { scoreTestPrompt } from './score-prompt.ts';
import { resolveEvaluationPreset } from './settings.ts';

type OodPromptScores = Record<Scorer | 'verdict' | 'familiarity', number>;

function getLevel(scores: OodPromptScores, name: Scorer | 'verdict'): Risk {
  if (name !== 'verdict') return getRiskLevel(scores[name]);
  return getVerdictRisk(
    scores.verdict,
    getConfidence({ familiarity: scores.familiarity, model: null, outcomes: null }),
  );
}

function computeRiskFractions(prompts: OodPromptScores[]) {
  return {
    flagged: computeMeanBy(prompts, ({ familiarity }) => familiarity < UNFAMILIAR_THRESHOLD),
    levels: buildRecord([...SCORERS, 'verdict'], (scorer) =>
      RISK_LEVELS.map((level) => computeMeanBy(prompts, (scores) => getLevel(scores, scorer) === level)),
    ),
  };
}

/** Scores the public out-of-distribution (OOD) prompt sets and saves the result. */
export async function evaluateOod(
  context: AssessAccess & DownloadAccess,
  input: SettingsInput,
  report: ReportProgress,
): Promise<OodRun> {
  const preset = resolveEvaluationPreset(context.workspace, input);
  const snapshot = await getBankSnapshot(context);
  const { prompts, set: setIndexes, vectors } = await loadOodPrompts(context, report);
  const promptScores = prompts.map((prompt, promptIndex): OodPromptScores => {
    report({ step: 'Scoring the outside prompts', done: promptIndex, total: prompts.length });
    const { scores, evidence } = scoreTestPrompt(snapshot, prompt, getVector(vectors, promptIndex), preset);
    return { ...scores, verdict: getVerdictScore(evidence) };
  });
  const sets = OOD_DATASETS.map(({ name, title, kind }, setIndex) => {
    const setScores = promptScores.filter((_, index) => setIndexes[index] === setIndex);
    // Familiarity is the fraction of held-out questions that rank below the prompt, so 1 minus its mean is the
    // AUROC (Mann-Whitney U).
    return {
      name,
      title,
      kind,
      prompts: setScores.length,
      auroc: 1 - computeMeanBy(setScores, ({ familiarity }) => familiarity),
      ...computeRiskFractions(setScores),
    };
  });
  const inDistributionScores = await computeHeldOutScores(context, snapshot.publicRevision, preset, report);
  const run: OodRun = {
    at: new Date().toISOString(),
    bank: snapshot.kind,
    preset: preset.name,
    inside: inDistributionScores && computeRiskFractions(inDistributionScores),
    meanAuroc: computeMeanBy(sets, ({ auroc }) => auroc),
    sets,
  };
  getOodRunCollection(context.workspace).put('latest', run);
  return run;
}

/** Out-of-fold scores of the public questions, each with its own group excluded from the bank. Null on the summary. */
async function computeHeldOutScores(
  { bank, cache }: Pick<Context, 'bank' | 'cache'>,
  revision: string,
  settings: Settings,
  report: ReportProgress,
): Promise<OodPromptScores[] | null> {
  const heldOut = HELD_OUT_PREDICTIONS.read(bank);
  if (!heldOut) return null;
  const labels = loadLabels(bank, 'public');
  const { neighbors } = await getCachedNeighborLists(
    cache,
    'public',
    revision,
    () => loadCorpus(bank, 'public'),
    report,
  );
  return Array.from(heldOut.estimate, (score, row) => {
    const nearest = readNeighborList(neighbors, row, labels);
    const familiarity = heldOut.familiarity[row];
    const scores = scoreWithSettings(settings, nearest.domain, { nearest, estimate: score, familiarity });
    return { ...scores, verdict: getVerdictScore({ calibrated: { score } }) };
  });
}
