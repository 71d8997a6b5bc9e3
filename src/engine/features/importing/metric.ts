import { findColumn, formatColumnList } from '../../tables/column-names.ts';
import { OptionRequiredError, type ImportOptions } from './import-options.ts';
import type { InputFile } from './importer.ts';

/** The requested `metric`; otherwise the first of `preferredMetrics` present in `metrics`; otherwise `metrics[0]`. */
export function selectMetric(
  file: InputFile,
  metrics: string[],
  { metric }: ImportOptions,
  preferredMetrics: string[],
): string {
  if (metric === undefined) return findColumn(metrics, preferredMetrics) ?? metrics[0];
  const match = metrics.includes(metric) ? metric : findColumn(metrics, [metric]);
  if (match !== undefined) return match;
  throw new OptionRequiredError(
    'metric',
    `${file.name} has no metric "${metric}". It has ${formatColumnList(metrics)}.`,
    metrics,
  );
}
