import { randomUUID } from 'node:crypto';
import { countGridPoints } from '../../../core/tuning/grid.ts';
import {
  runNestedGridSearch,
  OUTER_FOLD_COUNT,
  type SearchPlan,
} from '../../../core/tuning/nested-search.ts';
import type { ReportProgress } from '../../../shared/progress.ts';
import type { BankAccess } from '../../bank/access.ts';
import { getBankKind } from '../../bank/public-fit.ts';
import type { Partition } from '../../bank/schema.ts';
import type { DownloadAccess } from '../../datasets/access.ts';
import { toSharedArray } from '../../runtime/shared-arrays.ts';
import { withWorkerPool } from '../../training/workers/pool.ts';
import type { Context } from '../context.ts';
import { loadPopulation, getPopulationOptions } from './population.ts';
import { getSearchCollection, type SavedSearch } from './saved-searches.ts';

/** Each task recomputes its neighborhoods, so it must evaluate enough grid points to amortize that cost. */
const POINTS_PER_TASK = 81;

export async function runGridSearch(
  context: BankAccess & DownloadAccess & Pick<Context, 'workspace'>,
  partition: Partition,
  plan: SearchPlan,
  report: ReportProgress,
): Promise<SavedSearch> {
  const { population, searchAgain: searchNeighbors } = await loadPopulation(
    context,
    getPopulationOptions(partition, plan.objective),
    report,
  );
  const total = OUTER_FOLD_COUNT * countGridPoints(plan.grid);
  let done = 0;
  const result = await withWorkerPool((run) =>
    runNestedGridSearch(population, plan, {
      searchAgain: searchNeighbors,
      async judgeGrid(sample, points, domains) {
        const sharedSample = {
          ...sample,
          similarity: toSharedArray(sample.similarity),
          difficulty: toSharedArray(sample.difficulty),
        };
        const tasks = Array.from(
          { length: Math.ceil(points.length / POINTS_PER_TASK) },
          async (_, taskIndex) => {
            const taskPoints = points.slice(taskIndex * POINTS_PER_TASK, (taskIndex + 1) * POINTS_PER_TASK);
            const values = await run('judgeGrid', sharedSample, taskPoints, plan.objective, domains);
            done += taskPoints.length;
            report(
              done < total
                ? { step: 'Trying the grid on the inner folds', done, total }
                : { step: 'Scoring the outer folds' },
            );
            return values;
          },
        );
        return (await Promise.all(tasks)).flat();
      },
    }),
  );
  const search = {
    id: randomUUID(),
    at: new Date().toISOString(),
    bank: getBankKind(context.bank),
    layer: partition,
    ...result,
  };
  getSearchCollection(context.workspace).put(search.id, search);
  return search;
}
