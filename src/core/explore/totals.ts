import type { Catalog } from './catalog.ts';

export interface GroupTotal {
  name: string;
  questions: number;
  meanDifficulty: number;
  /** Number of models with at least one outcome in the group. */
  models: number;
}

/** One total per source or domain. A topic group is weighted by the number of questions that it represents. */
export function computeGroupTotals(catalog: Catalog, field: 'source' | 'domain'): GroupTotal[] {
  const { questions, difficulty, outcomes } = catalog;
  const names = catalog[`${field}s`];
  const sums = names.map(() => ({
    questions: 0,
    difficulty: 0,
    models: new Uint8Array(outcomes.models.length),
  }));
  function addRow(group: number, row: number) {
    const sum = sums[group];
    sum.questions += questions[row];
    sum.difficulty += questions[row] * difficulty[row];
    for (let index = outcomes.start[row]; index < outcomes.start[row + 1]; index++)
      sum.models[outcomes.model[index]] = 1;
  }
  catalog[field].forEach(addRow);
  if (field === 'source') for (const { source, row } of catalog.repeats) addRow(source, row);
  return sums.map((sum, index) => ({
    name: names[index],
    questions: sum.questions,
    meanDifficulty: sum.difficulty / sum.questions,
    models: sum.models.reduce((a, b) => a + b, 0),
  }));
}
