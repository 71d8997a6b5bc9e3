import { findEndpoint } from '../../llm/endpoint-store.ts';
import { isLoopbackUrl } from '../../llm/endpoint.ts';
import type { Context } from '../context.ts';
import { computeFailureRate, COUNTS_SQL, type GradeCounts } from './counts.ts';
import { isRunActive } from './run-lock.ts';
import { hasPredictions, type Run } from './run-store.ts';
import type { RunModel } from './schema.ts';

export type RunAccess = Pick<Context, 'workspace' | 'paths'>;

export interface ModelSummary extends RunModel, GradeCounts {
  /** Among the graded responses; null with none. */
  failureRate: number | null;
}

export interface RunSummary extends Omit<Run, 'models' | 'scale'>, GradeCounts {
  /** `stopped` covers a run that was never started, cancelled, killed or ended by a server's fault. */
  status: 'running' | 'stopped' | 'finished';
  models: ModelSummary[];
  /** Responses planned, and responses stored: `completed` is `passed + failed + ungraded`. */
  total: number;
  completed: number;
  /** Ungraded responses whose request failed. Starting the run again asks for them again. */
  errors: number;
  /** Responses copied from an earlier identical request. */
  reused: number;
  hasPredictions: boolean;
}

interface ModelCounts extends GradeCounts {
  model: number;
  errors: number;
  reused: number;
  unjudged: number;
}

export function summarizeRun({ workspace: { db }, paths }: RunAccess, run: Run): RunSummary {
  const counts = db
    .prepare<[string], ModelCounts>(
      `SELECT model, ${COUNTS_SQL}, count(error) FILTER (WHERE correction ISNULL) AS errors, sum(is_reused) AS reused,
         count(*) FILTER (WHERE passed ISNULL AND correction ISNULL AND judge_key ISNULL AND error ISNULL AND NOT is_truncated AND text != ''
           AND (SELECT grader = 'judge' AND answer != '' FROM measure_items AS items WHERE items.run = responses.run AND items.item = responses.item)) AS unjudged
       FROM measure_responses AS responses WHERE run = ? GROUP BY model`,
    )
    .all(run.id);
  const sumCounts = (field: keyof ModelCounts) => counts.reduce((sum, row) => sum + row[field], 0);
  const [passed, failed, ungraded] = [sumCounts('passed'), sumCounts('failed'), sumCounts('ungraded')];
  const total = run.promptCount * run.models.length * run.samples;
  const completed = passed + failed + ungraded;
  const isFinished = completed >= total && (run.judge === null || sumCounts('unjudged') === 0);
  const {
    id,
    kind,
    name,
    createdAt,
    judge,
    samples,
    promptCount,
    concurrency,
    timeoutSeconds,
    fresh,
    notes,
    savedSource,
  } = run;
  return {
    ...{ id, kind, name, createdAt },
    status: isRunActive(paths.home, id) ? 'running' : isFinished ? 'finished' : 'stopped',
    ...{ passed, failed, ungraded, total, completed },
    errors: sumCounts('errors'),
    reused: sumCounts('reused'),
    models: run.models.map((model, index) => {
      const { passed = 0, failed = 0, ungraded = 0 } = counts.find((row) => row.model === index) ?? {};
      const url = findEndpoint(db, model.endpoint)?.url;
      const isRemote = model.isRemote || (url !== undefined && !isLoopbackUrl(url));
      return {
        ...model,
        isRemote,
        passed,
        failed,
        ungraded,
        failureRate: computeFailureRate({ passed, failed }),
      };
    }),
    ...{ judge, samples, promptCount, concurrency, timeoutSeconds, fresh, notes, savedSource },
    hasPredictions: hasPredictions(db, id),
  };
}
