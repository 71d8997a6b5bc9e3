import type { Engine } from '../engine/api/engine.ts';
import type { RunSummary } from '../engine/features/measure/summary.ts';
import { formatDecimal, formatInteger, formatRoundedPercent, formatTable, sanitizeText } from './print.ts';
import type { Session } from './session.ts';

/** A run's summary, with its audit or placement if it is one. */
async function buildRunReport(engine: Engine, id: string) {
  const run = await engine.call('measure.get', { id });
  if (run.kind === 'run') return run;
  if (run.kind === 'placement') return { ...run, placement: await engine.call('measure.placement', { id }) };
  const { rowCount, sampleSize, failureRate, coverage, predictedRate } = await engine.call('measure.audit', {
    id,
    limit: 1,
  });
  return { ...run, audit: { rowCount, sampleSize, failureRate, coverage, predictedRate } };
}

type RunReport = Awaited<ReturnType<typeof buildRunReport>>;

const formatRange = ({ low, high }: { low: number; high: number }) =>
  `${formatRoundedPercent(low)} to ${formatRoundedPercent(high)}`;

function describeResult(report: RunReport): string[] {
  if ('audit' in report) {
    const { failureRate, coverage, rowCount, predictedRate } = report.audit;
    if (!failureRate) return ['No sampled row is graded, so the failure rate is unknown.'];
    return [
      `About ${formatRoundedPercent(failureRate.rate)} of the ${formatInteger(rowCount)} rows fail (${formatRoundedPercent(coverage)} interval: ${formatRange(failureRate)}). From the text alone, ${formatRoundedPercent(predictedRate)} was predicted.`,
    ];
  }
  if (!('placement' in report)) return [];
  if (!report.placement) return ['No response is graded, so the model is not placed.'];
  const { ability, low, high, coverage, accuracy, nearest, outside } = report.placement;
  return [
    `Ability ${formatDecimal(ability, 2)} (${formatRoundedPercent(coverage)} interval: ${formatDecimal(low, 2)} to ${formatDecimal(high, 2)}).`,
    `Expected to get ${formatRoundedPercent(accuracy.estimate)} of the bank's exam questions right (${formatRange(accuracy)}).`,
    `Nearest public models: ${nearest.map((model) => `${model.name} (${formatRoundedPercent(model.accuracy)})`).join(', ')}.`,
    ...(outside ? [`It is ${outside} every public model, so its position is extrapolated.`] : []),
  ];
}

function formatRunReport(report: RunReport, reasons: string[]): string {
  const { models, reused, errors, savedSource, status, completed, total } = report;
  const table = formatTable(
    ['Model', 'Passed', 'Failed', 'Ungraded', 'Failure rate'],
    models.map(({ label, isRemote, passed, failed, ungraded, failureRate }) => [
      isRemote ? `${label} (REMOTE)` : label,
      ...[passed, failed, ungraded].map(formatInteger),
      failureRate === null ? '' : formatRoundedPercent(failureRate),
    ]),
  );
  const lines = [
    ...describeResult(report),
    ...reasons,
    status !== 'finished' &&
      `The run is ${status}, with ${formatInteger(completed)} of ${formatInteger(total)} responses.`,
    errors > 0 && `Failed requests: ${formatInteger(errors)}. Repeat the command to retry them.`,
    reused > 0 && `Responses reused from identical requests: ${formatInteger(reused)}. --fresh asks again.`,
    savedSource !== null && `Saved to the source "${savedSource}".`,
    `Run ${report.id}`,
  ];
  return `${table}\n\n${sanitizeText(lines.filter(Boolean).join('\n'))}`;
}

export async function printRunReport(
  { engine, print }: Session,
  { id }: Pick<RunSummary, 'id'>,
): Promise<void> {
  const report = await buildRunReport(engine, id);
  const ungradedReasons = await engine.call('measure.ungradedReasons', { id });
  print({ ...report, ungradedReasons }, () =>
    formatRunReport(
      report,
      ungradedReasons.map(({ count, reason }) => `${formatInteger(count)} ungraded: ${reason}`),
    ),
  );
}
