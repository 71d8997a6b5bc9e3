import { fitRaschModel, type RaschFit } from '../../core/irt/rasch.ts';
import { getPanelAbilities } from '../../core/irt/reference-panel.ts';
import { loadOutcomes, LabelEncoder } from '../bank/corpus.ts';
import { readResemblances } from '../bank/models.ts';
import type { UserModel } from '../bank/user-fit.ts';
import { listQuestionsWithUserOutcomes, prepareMeasurementUpdate } from '../bank/user-rows.ts';
import type { Database } from '../storage/database.ts';

/**
 * Nothing ties an unlinked model to the scale, so a few outcomes must not move it far from the average: five
 * passes against another model's five failures give less than ±1. Hundreds of outcomes outweigh this prior.
 */
const UNLINKED_PRIOR_VARIANCE = 0.7 ** 2;

/**
 * Fits a Rasch model with `publicAbilities` fixed (fixed-anchor linking), which puts the new models on the
 * public scale, and stores the user questions' difficulties.
 */
export function linkUserRows(db: Database, publicAbilities: Map<string, number>): UserModel[] {
  const rows = listQuestionsWithUserOutcomes(db);
  if (rows.length === 0) return [];
  const outcomes = loadOutcomes(
    db,
    rows.map(({ id }) => id),
    'own',
  );
  const sourceEncoder = new LabelEncoder();
  const source = Int32Array.from(rows, (row) => sourceEncoder.encode(row.source));
  const fitAbilities = (
    getFixedAbility: (name: string, modelIndex: number) => number | undefined,
  ): RaschFit =>
    fitRaschModel(outcomes, source, {
      unanchoredPriorVariance: UNLINKED_PRIOR_VARIANCE,
      fixedAbilities: outcomes.models.map((name, modelIndex) => getFixedAbility(name, modelIndex) ?? null),
      panel: getPanelAbilities(publicAbilities),
    });

  // Shared questions and models take precedence: a declared resemblance applies only to a model that is not
  // otherwise anchored.
  const evidenceFit = fitAbilities((name) => publicAbilities.get(name));
  const resemblanceByModel = readResemblances(db);
  const resembledModels = outcomes.models.map((name, modelIndex) =>
    evidenceFit.isAnchored[modelIndex] ? undefined : resemblanceByModel.get(name),
  );
  const raschFit = resembledModels.some(Boolean)
    ? fitAbilities((name, modelIndex) => publicAbilities.get(resembledModels[modelIndex] ?? name))
    : evidenceFit;

  const updateMeasurement = prepareMeasurementUpdate(db);
  rows.forEach(({ id, layer }, row) => {
    if (layer !== 'own') return;
    const scores = outcomes.score.subarray(outcomes.start[row], outcomes.start[row + 1]);
    updateMeasurement(id, {
      difficulty: raschFit.difficulty[row],
      successRate: scores.reduce((a, b) => a + b, 0) / scores.length,
      modelsTested: scores.length,
    });
  });

  return outcomes.models.flatMap((name, modelIndex): UserModel[] => {
    if (publicAbilities.has(name)) return [];
    const placement = resembledModels[modelIndex]
      ? 'resembles'
      : raschFit.isAnchored[modelIndex]
        ? 'linked'
        : 'average';
    return [
      {
        name,
        ability: raschFit.abilities[modelIndex],
        placement,
        resembles: resembledModels[modelIndex] ?? null,
      },
    ];
  });
}
