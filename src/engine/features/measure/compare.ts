import { computeSignTestPValue } from '../../../core/grading/sign-test.ts';
import { computeMeanBy } from '../../../core/math/records.ts';
import { TogmalError } from '../../../shared/errors.ts';
import { computeIdentityDigest } from '../../bank/digest.ts';
import type { Database } from '../../storage/database.ts';
import { listGradedCells } from './counts.ts';
import { getItem, getRun, iterateItems } from './run-store.ts';
import type { Page } from './schema.ts';
import { describeItemBriefly, slicePage } from './views.ts';

interface Side {
  id: string;
  model: number;
}

/** The side's graded prompts, by identity. */
function indexSide(db: Database, { id, model }: Side) {
  const { name, models } = getRun(db, id);
  if (model >= models.length)
    throw new TogmalError('invalid-input', `"${name}" has no model at index ${model}.`);
  const cells = new Map(
    listGradedCells(db, id)
      .filter((cell) => cell.model === model)
      .map((cell) => [cell.item, cell]),
  );
  const index = new Map<string, { item: number; failureRate: number }>();
  for (const { item, prompt } of iterateItems(db, id)) {
    const cell = cells.get(item);
    if (cell) index.set(computeIdentityDigest(prompt), { item, failureRate: cell.failureRate });
  }
  return index;
}

export function compareRuns(db: Database, firstSide: Side, secondSide: Side, page: Page) {
  const secondIndex = indexSide(db, secondSide);
  const pairs = [...indexSide(db, firstSide)].flatMap(([identity, first]) => {
    const second = secondIndex.get(identity);
    return second ? [{ first, second, change: second.failureRate - first.failureRate }] : [];
  });
  const changed = pairs.filter(({ change }) => change !== 0).sort((a, b) => b.change - a.change);
  const regressed = changed.filter(({ change }) => change > 0).length;
  const improved = changed.length - regressed;
  const computeRate = (side: 'first' | 'second') =>
    pairs.length === 0 ? null : computeMeanBy(pairs, (pair) => pair[side].failureRate);
  return {
    shared: pairs.length,
    firstFailureRate: computeRate('first'),
    secondFailureRate: computeRate('second'),
    improved,
    regressed,
    pValue: computeSignTestPValue(improved, regressed),
    total: changed.length,
    rows: slicePage(changed, page).map((pair) => ({
      prompt: describeItemBriefly(getItem(db, firstSide.id, pair.first.item)).prompt,
      ...pair,
    })),
  };
}
