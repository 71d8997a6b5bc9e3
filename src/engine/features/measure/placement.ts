import {
  computePassProbability,
  createItemSelector,
  estimateAbility,
  widenInterval,
  type AbilityEstimate,
  type ScoredItem,
} from '../../../core/grading/placement.ts';
import { fitRaschModel } from '../../../core/irt/rasch.ts';
import { createSeededRandom, shuffleInPlace } from '../../../core/math/random.ts';
import { computeMeanBy } from '../../../core/math/records.ts';
import { TogmalError } from '../../../shared/errors.ts';
import { loadLabels, loadOutcomes } from '../../bank/corpus.ts';
import { PUBLIC_FIT, requireFullBank } from '../../bank/public-fit.ts';
import { QuestionReader } from '../../bank/questions.ts';
import type { Database } from '../../storage/database.ts';
import { listGradedCells } from './counts.ts';
import { addItemParameters, listPlacementQuestions } from './placement-pool.ts';
import { getItem, insertItems, iterateItems, type Run, type RunItem } from './run-store.ts';
import { COVERAGE, type RunDefinition } from './schema.ts';

export const PLACEMENT_INSTRUCTION =
  'Think briefly, then end with "The answer is X", where X is the letter of the correct option, or the number if there are no options.';

const SCALE_ITEM_COUNT = 200;
const NEAREST_MODEL_COUNT = 3;
const PURPOSE = 'Placing a model';

/** The questions, in a fixed random order, with parameters on the scale of the bank's public models. */
export function loadPlacementPool(bank: Database) {
  const revision = requireFullBank(bank, PURPOSE);
  const models = (PUBLIC_FIT.read(bank)?.models ?? []).map(({ name, ability }) => ({ name, ability }));
  const labels = loadLabels(bank, 'public');
  const outcomes = loadOutcomes(bank, labels.ids, 'public');
  const fit = fitRaschModel(outcomes, labels.source, {
    fixedAbilities: outcomes.models.map(
      (name) => models.find((model) => model.name === name)?.ability ?? null,
    ),
    panel: models.map(({ ability }) => ability),
  });
  const pool = shuffleInPlace(
    addItemParameters(listPlacementQuestions(bank, labels), fit),
    createSeededRandom(1),
  );
  if (pool.length === 0) {
    throw new TogmalError(
      'needs-full-bank',
      `${PURPOSE} needs public questions with answer keys, and this bank has none. Download the rest of the public bank.`,
    );
  }
  const sorted = pool.toSorted((a, b) => a.difficulty - b.difficulty);
  const items = Array.from({ length: SCALE_ITEM_COUNT }, (_, index) => {
    const { difficulty, discrimination } =
      sorted[Math.floor(((index + 0.5) * sorted.length) / SCALE_ITEM_COUNT)];
    return { difficulty, discrimination };
  });
  return { pool, scale: { revision, models, items } satisfies RunDefinition['scale'] };
}

function listScoredItems(db: Database, runId: string): ScoredItem[] {
  return listGradedCells(db, runId).map(({ item, failureRate }) => {
    const { difficulty = 0, discrimination = 1 } = getItem(db, runId, item);
    return { difficulty, discrimination, score: 1 - failureRate };
  });
}

/** Yields the stored questions, then selects and stores each next one from the grades so far. */
export function* generatePlacementItems(bank: Database, db: Database, run: Run): Generator<RunItem> {
  const storedItems = [...iterateItems(db, run.id)];
  yield* storedItems;
  if (storedItems.length >= run.promptCount) return;
  if (requireFullBank(bank, PURPOSE) !== run.scale?.revision)
    throw new TogmalError(
      'invalid-input',
      `The public bank has changed since "${run.name}" began. Start a new placement.`,
    );

  const { pool } = loadPlacementPool(bank);
  const selectItem = createItemSelector(pool);
  const reader = new QuestionReader(bank);
  const askedIds = new Set(storedItems.map(({ row }) => row));
  const asked = new Set(pool.filter(({ id }) => askedIds.has(id)));
  for (let item = storedItems.length; item < run.promptCount; item++) {
    const selected = selectItem(estimateAbility(listScoredItems(db, run.id), COVERAGE).ability, asked);
    const question = selected && reader.getById(selected.id);
    if (!question) return;
    asked.add(selected);
    const { difficulty, discrimination } = selected;
    insertItems(
      db,
      run.id,
      [
        {
          row: question.id,
          prompt: question.prompt,
          answer: question.answer ?? undefined,
          difficulty,
          discrimination,
        },
      ],
      item,
    );
    yield getItem(db, run.id, item);
  }
}

export interface Placement extends AbilityEstimate {
  /** Of the interval from `low` to `high`. */
  coverage: number;
  gradedCount: number;
  /** The expected fraction right of all the bank's placement questions. */
  accuracy: { estimate: number; low: number; high: number };
  /** The public models of closest ability, closest first, with their accuracies on the same scale. */
  nearest: { name: string; ability: number; accuracy: number }[];
  /** Set when the model is weaker or stronger than every public model, so its position is extrapolated. */
  outside: 'below' | 'above' | null;
}

/** The placement from the current grades, corrections included; null until a response is graded. */
export function computePlacement(db: Database, { id, name, scale }: Run): Placement | null {
  if (!scale) throw new TogmalError('invalid-input', `"${name}" is not a placement.`);
  const items = listScoredItems(db, id);
  if (items.length === 0) return null;
  const { ability, low, high } = widenInterval(estimateAbility(items, COVERAGE));
  const computeAccuracy = (value: number) =>
    computeMeanBy(scale.items, (item) => computePassProbability(value, item));
  const isBelow = scale.models.every((model) => ability < model.ability);
  return {
    ability,
    low,
    high,
    coverage: COVERAGE,
    gradedCount: items.length,
    accuracy: { estimate: computeAccuracy(ability), low: computeAccuracy(low), high: computeAccuracy(high) },
    nearest: scale.models
      .toSorted((a, b) => Math.abs(a.ability - ability) - Math.abs(b.ability - ability))
      .slice(0, NEAREST_MODEL_COUNT)
      .map((model) => ({ ...model, accuracy: computeAccuracy(model.ability) })),
    outside: isBelow ? 'below' : scale.models.every((model) => ability > model.ability) ? 'above' : null,
  };
}
