import { OutcomeReader } from '../../../bank/outcome-reader.ts';
import type { Database } from '../../../storage/database.ts';

/** With fewer shared questions, a correlation near 0 is common by chance. */
const MIN_SHARED_QUESTIONS = 50;
/** A public model's correlation with the mean of the other models on its sources is 0.3 to 0.7. */
const MIN_CORRELATION = 0.1;

/** Running sums for the Pearson correlation of x and y. */
class CorrelationSums {
  count = 0;
  #x = 0;
  #y = 0;
  #xx = 0;
  #yy = 0;
  #xy = 0;

  add(x: number, y: number): void {
    this.count++;
    this.#x += x;
    this.#y += y;
    this.#xx += x * x;
    this.#yy += y * y;
    this.#xy += x * y;
  }

  /** NaN when either variable has zero variance. */
  get correlation(): number {
    const computeCovariance = (productSum: number, firstSum: number, secondSum: number) =>
      (productSum - (firstSum * secondSum) / this.count) / this.count;
    const varianceX = computeCovariance(this.#xx, this.#x, this.#x);
    const varianceY = computeCovariance(this.#yy, this.#y, this.#y);
    if (Math.min(varianceX, varianceY) < 1e-9) return NaN;
    return computeCovariance(this.#xy, this.#x, this.#y) / Math.sqrt(varianceX * varianceY);
  }
}

/**
 * A warning for each of `models` whose outcomes on the questions `ids` correlate below `MIN_CORRELATION` with the
 * mean of the other models.
 */
export function getDisagreementWarnings(db: Database, ids: number[], models: string[]): string[] {
  const reader = new OutcomeReader(db);
  const sumsByModel: (CorrelationSums | undefined)[] = [];
  const modelIndexes: number[] = [];
  const scores: number[] = [];
  for (const id of ids) {
    let [count, total] = [0, 0];
    reader.visitOutcomes(id, 'question', (modelIndex, score) => {
      modelIndexes[count] = modelIndex;
      scores[count++] = score;
      total += score;
    });
    if (count < 2) continue;
    for (let offset = 0; offset < count; offset++) {
      const sums = (sumsByModel[modelIndexes[offset]] ??= new CorrelationSums());
      sums.add(scores[offset], (total - scores[offset]) / (count - 1));
    }
  }
  const checkedModels = new Set(models);
  return reader.modelNames.flatMap((name, modelIndex) => {
    const { count = 0, correlation = NaN } = sumsByModel[modelIndex] ?? {};
    if (!checkedModels.has(name) || count < MIN_SHARED_QUESTIONS || !(correlation < MIN_CORRELATION))
      return [];
    return `${name}'s outcomes do not follow the other models' (correlation ${correlation.toFixed(2)} on ${count} questions). Its rows may be shuffled, or pass and fail swapped.`;
  });
}
