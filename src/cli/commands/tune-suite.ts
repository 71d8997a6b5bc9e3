import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import type { ScoringParameters } from '../../core/scoring/parameters.ts';
import { FITTED_PARAMETER_NAMES } from '../../core/suites/fit-candidates.ts';
import {
  describeFitFindings,
  FIT_OBJECTIVES,
  type FitObjectiveName,
  type FrontierPoint,
  type SuiteFit,
} from '../../core/suites/fit-result.ts';
import type { Engine } from '../../engine/api/engine.ts';
import { TABLE_EXTENSIONS } from '../../shared/file-types.ts';
import { loadSuite } from '../load-suite.ts';
import { formatDecimal, formatInteger, formatTable } from '../print.ts';
import { parseTableFlags } from '../read-flags.ts';

/** Fits the shared parameters to `suite`, which is a file or the name of a Workbench suite. */
export async function fitSuiteArgument(
  engine: Engine,
  suite: string,
  tableFlags: ReturnType<typeof parseTableFlags>,
  options: { objective?: FitObjectiveName; layer: 'own' | 'public'; seed?: number },
): Promise<SuiteFit> {
  const isFile =
    existsSync(suite) || TABLE_EXTENSIONS.some((extension) => extname(suite) === `.${extension}`);
  const { cases } = await loadSuite(engine, isFile ? { path: suite, ...tableFlags } : { name: suite });
  return engine.call('tuning.fitSuite', { cases, ...options });
}

export function formatSuiteFit(fit: SuiteFit): string {
  const { heldOut, cost } = fit;
  const { metricLabel, format } = FIT_OBJECTIVES[fit.objective];
  const formatValues = (parameters: ScoringParameters) =>
    FITTED_PARAMETER_NAMES.map((name) => String(parameters[name]));
  const formatPoint = (label: string, { parameters, value, bank }: FrontierPoint) => [
    label,
    ...formatValues(parameters),
    format(value),
    formatDecimal(bank.auroc),
    formatDecimal(bank.ece),
  ];
  const sections = [
    describeFitFindings(fit).join('\n'),
    formatTable(
      [`Cases: ${formatInteger(fit.cases)}`, metricLabel],
      [
        ['Defaults', format(fit.defaults)],
        ['Fitted', format(fit.fitted)],
        ...(heldOut ? [['Held out', format(heldOut.value)]] : []),
      ],
    ),
    cost
      ? formatTable(
          ['Frontier', ...FITTED_PARAMETER_NAMES, metricLabel, 'Bank AUROC', 'Bank ECE'],
          [
            ...cost.frontier.map((point, index) => formatPoint(index === 0 ? 'best' : '', point)),
            formatPoint('defaults', cost.defaults),
          ],
        )
      : `${formatTable(['', ...FITTED_PARAMETER_NAMES], [['best', ...formatValues(fit.best)]])}\n\nTo see what this costs on other questions, run: togmal bank fetch`,
  ];
  return sections.join('\n\n');
}
