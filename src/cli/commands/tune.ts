import { Option, type Command } from 'commander';
import {
  PARAMETER_NAMES,
  PARAMETERS,
  createParameterSchema,
  type ScoringParameters,
} from '../../core/scoring/parameters.ts';
import type { Settings } from '../../core/scoring/preset.ts';
import {
  type FitObjectiveName,
  FIT_OBJECTIVE_NAMES,
  classifyFit,
  describeFitFindings,
} from '../../core/suites/fit-result.ts';
import { TUNING_METRIC_LABELS, TUNING_METRIC_NAMES } from '../../core/tuning/bank-metrics.ts';
import { GRIDS, listGridPoints, listVariedParameters, type Grid } from '../../core/tuning/grid.ts';
import { OBJECTIVE_NAMES, type ObjectiveName } from '../../core/tuning/objectives.ts';
import {
  describeChange,
  describeSearchFindings,
  computeParameterImportance,
  rankGridPoints,
  buildSearchDocument,
  buildTunedSettings,
  type SearchResult,
} from '../../core/tuning/search-result.ts';
import { parseInput, TogmalError } from '../../shared/errors.ts';
import { formatInteger, formatDecimal, sanitizeText, formatTable } from '../print.ts';
import { addTableFlags, parseTableFlags } from '../read-flags.ts';
import { toFlagName, parseNumberArgument } from '../scoring-flags.ts';
import { withSession } from '../session.ts';
import { fitSuiteArgument, formatSuiteFit } from './tune-suite.ts';

interface TuneFlags extends Grid {
  grid: keyof typeof GRIDS;
  objective?: ObjectiveName | FitObjectiveName;
  suite?: string;
  by?: 'domain';
  own?: boolean;
  seed?: number;
  save?: string;
}

export function addTuneCommand(program: Command): void {
  const command = program
    .command('tune')
    .description('search the bank for adaptive settings by nested cross-validation, or fit them to a suite')
    .addOption(
      new Option(
        '--objective <name>',
        'what to make best (default: auroc; with --suite, expectations or else outcomes); caution downloads the outside prompts once',
      ).choices([...OBJECTIVE_NAMES, ...FIT_OBJECTIVE_NAMES]),
    )
    .addOption(
      new Option(
        '--suite <file>',
        'fit the settings to a suite: a file, or its name in the Workbench',
      ).conflicts(['grid', 'by', ...PARAMETER_NAMES]),
    )
    .addOption(
      new Option('--grid <name>', 'the values to try').choices(Object.keys(GRIDS)).default('standard'),
    )
    .addOption(
      new Option('--by <part>', 'also search each domain, and keep its settings where they win').choices([
        'domain',
      ]),
    )
    .option('--own', 'tune on your imported rows alone; with --suite, measure the cost on them')
    .option('--seed <number>', 'the seed of the folds (default 0)', parseNumberArgument)
    .option('--save <preset>', 'save the best settings under this name, replacing any preset of that name');
  for (const name of PARAMETER_NAMES) {
    const flag = toFlagName(name);
    command.option(
      `${flag} <a,b,…>`,
      `values to try for ${PARAMETERS[name].label.toLowerCase()}, instead of the grid's`,
      (values) =>
        values
          .split(',')
          .map((value) => parseInput(createParameterSchema(name, flag), parseNumberArgument(value))),
    );
  }

  addTableFlags(command).action(
    ({ grid, objective, suite, by, own: userRowsOnly, seed, save: presetName, ...values }: TuneFlags) =>
      withSession(command, async ({ engine, print }) => {
        if (presetName !== undefined) await engine.call('presets.checkName', { name: presetName });
        const layer = userRowsOnly ? 'own' : 'public';

        async function saveAndPrint(settings: Settings, document: object, text: string) {
          if (presetName === undefined) return print(document, () => text);
          await engine.call('presets.save', { ...settings, name: presetName, replace: true });
          print(
            document,
            () =>
              `${text}\n\nSaved. To make it the active preset: togmal preset use "${sanitizeText(presetName)}"`,
          );
        }

        if (suite !== undefined) {
          const fitObjective = requireObjective(objective, FIT_OBJECTIVE_NAMES, 'With --suite');
          const fit = await fitSuiteArgument(engine, suite, parseTableFlags(command), {
            objective: fitObjective,
            layer,
            seed,
          });
          const document = { ...fit, outcome: classifyFit(fit), findings: describeFitFindings(fit) };
          return saveAndPrint({ parameters: fit.best, domains: {} }, document, formatSuiteFit(fit));
        }
        const search = await engine.call('tuning.search', {
          objective: requireObjective(objective, OBJECTIVE_NAMES, 'Without --suite'),
          seed,
          grid: {
            ...GRIDS[grid],
            ...Object.fromEntries(
              PARAMETER_NAMES.flatMap((name) => (values[name] ? [[name, values[name]] as const] : [])),
            ),
          },
          byDomain: by === 'domain',
          layer,
        });
        return saveAndPrint(
          buildTunedSettings(search),
          buildSearchDocument(search),
          formatSearchResult(search),
        );
      }),
  );
}

function requireObjective<Name extends string>(
  objective: string | undefined,
  allowed: readonly Name[],
  condition: string,
): Name | undefined {
  const name = allowed.find((candidate) => candidate === objective);
  if (name === objective) return name;
  throw new TogmalError(
    'invalid-input',
    `${condition}, --objective must be one of ${allowed.join(', ')}, not ${objective}.`,
  );
}

function formatSearchResult(result: SearchResult): string {
  const { grid, best, outer, defaults, comparison, folds, byDomain, questions: questionCount } = result;
  const names = listVariedParameters(grid);
  const formatPointValues = (point: ScoringParameters) => names.map((name) => String(point[name]));
  const points = listGridPoints(grid);
  const sections = [
    sanitizeText(describeSearchFindings(result).join('\n')),
    `Change ${describeChange(comparison)}; ${formatInteger(points.length)} points on ${formatInteger(questionCount)} questions.`,
    formatTable(
      ['Outer folds', 'Tuned', 'Defaults'],
      TUNING_METRIC_NAMES.filter((name) => outer[name] !== null).map((name) => [
        TUNING_METRIC_LABELS[name],
        formatDecimal(outer[name]),
        formatDecimal(defaults[name]),
      ]),
    ),
    formatTable(
      ['Fold', ...names, 'Inner', 'Outer', 'Defaults'],
      [
        ...folds.map((fold, index) => [
          String(index + 1),
          ...formatPointValues(points[fold.point]),
          formatDecimal(fold.inner),
          formatDecimal(fold.outer),
          formatDecimal(fold.defaults),
        ]),
        ['best', ...formatPointValues(best), formatDecimal(rankGridPoints(result)[0].inner), '', ''],
      ],
    ),
    formatTable(
      ['Parameter', 'Moves the objective by'],
      computeParameterImportance(result).map(({ name, spread }) => [name, formatDecimal(spread, 4)]),
    ),
  ];
  if (byDomain) {
    const rows = byDomain.domains.map((domainResult) => [
      domainResult.domain,
      formatInteger(domainResult.questions),
      ...formatPointValues(domainResult.best),
      describeChange(domainResult),
      domainResult.isKept ? 'kept' : '',
    ]);
    sections.push(
      formatTable(['Domain', 'Questions', ...names, 'Against the shared settings', ''], rows),
      `All domains on their own settings, against the shared ones: ${describeChange(byDomain.together)}.`,
    );
  }
  return sections.join('\n\n');
}
