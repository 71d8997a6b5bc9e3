import { Option, type Command } from 'commander';
import { METRIC_NAMES, REFERENCES, type MetricsWithIntervals, type Run } from '../../core/evaluation/run.ts';
import { SCORERS } from '../../core/scoring/scorers/index.ts';
import { TogmalError } from '../../shared/errors.ts';
import { formatImportOverview } from '../import-overview.ts';
import { formatInteger, formatDecimal, formatRoundedPercent, sanitizeText, formatTable } from '../print.ts';
import { addResultFlags, parseResultFlags, requireNoOpenOption } from '../read-flags.ts';
import { addParameterFlags, parseNumberArgument, parseParameterFlags } from '../scoring-flags.ts';
import { withSession } from '../session.ts';

interface EvaluateFlags {
  holdOut?: 'source';
  file?: string;
  dryRun?: boolean;
  own?: boolean;
  folds?: number;
  seed?: number;
  out?: string;
  predictions?: string;
}

export function addEvaluateCommand(program: Command): void {
  const command = program
    .command('evaluate')
    .description('test the three scores on questions that they have not seen, and save the run')
    .addOption(
      new Option('--hold-out <what>', 'leave out one source at a time, instead of one fold').choices([
        'source',
      ]),
    )
    .addOption(
      new Option('--file <file>', 'test on a file of results, in any format that can be imported').conflicts([
        'holdOut',
        'own',
        'folds',
      ]),
    )
    .option('--dry-run', 'show how --file would be read, and evaluate nothing')
    .option('--own', 'test on your imported rows alone')
    .option(
      '--folds <number>',
      'how many folds (default 5; with --hold-out, one for each source)',
      parseNumberArgument,
    )
    .option('--seed <number>', 'the seed of the folds and intervals (default 1)', parseNumberArgument)
    .option('--out <file>', 'also write the figures, as .json or .csv')
    .option('--predictions <file>', "also write each question's scores, as .csv, .jsonl or .parquet");
  addParameterFlags(addResultFlags(command)).action(
    ({
      holdOut,
      file,
      dryRun,
      own: userRowsOnly,
      folds: foldCount,
      seed,
      out: outputPath,
      predictions: predictionsPath,
    }: EvaluateFlags) =>
      withSession(command, async ({ engine, print }) => {
        const choices = parseResultFlags(command);
        if (file !== undefined) {
          const preview = await engine.call('import.preview', { files: [engine.files.add(file)], choices });
          requireNoOpenOption(preview);
          if (dryRun) {
            print({ import: preview }, () => sanitizeText(formatImportOverview(preview)));
            return;
          }
        } else if (dryRun || Object.values(choices).some((value) => value !== undefined)) {
          throw new TogmalError('invalid-input', '--dry-run and the flags for reading a file need --file.');
        }
        const inputFile = file === undefined ? undefined : engine.files.add(file);
        const run = await engine.call('evaluate', {
          ...parseParameterFlags(command),
          kind: file === undefined ? (holdOut ?? 'folds') : 'file',
          file: inputFile,
          choices,
          layer: userRowsOnly ? 'own' : 'public',
          folds: foldCount,
          seed,
        });
        for (const [part, path] of [
          ['figures', outputPath],
          ['questions', predictionsPath],
        ] as const) {
          if (path !== undefined)
            await engine.call('runs.export', { id: run.id, file: engine.files.add(path), part, inputFile });
        }
        print(run, formatRun);
      }),
  );
}

const METRIC_HEADERS = ['AUROC', 'AUPR', 'FPR at 95%', 'R²', 'MAE', 'Brier', 'ECE'];

function formatRun(run: Run): string {
  const { kind, settings, calibrated, insideSources: withinSource, modelChances } = run;
  const method = {
    folds: `${settings.folds} folds`,
    source: `sources left out in ${settings.folds} turns`,
    file: `${settings.file} (${formatInteger(run.leftOut)} left out, as they are in the bank)`,
  }[kind];
  const formatMetricsRow = (name: string, estimates: MetricsWithIntervals) => [
    name,
    ...METRIC_NAMES.map((metric) => formatDecimal(estimates[metric])),
    estimates.intervals.auroc?.map((bound) => formatDecimal(bound)).join(' to ') ?? 'not defined',
  ];
  const formatScorerValues = (values: Record<(typeof SCORERS)[number], number | null>) =>
    SCORERS.map((scorer) => formatDecimal(values[scorer]));
  return [
    sanitizeText(
      [
        `${method}: ${formatInteger(run.questions)} questions, ${formatRoundedPercent(run.hardShare)} hard. Preset: ${settings.preset}.`,
        ...run.notes,
      ].join('\n'),
    ),
    formatTable(
      ['', ...METRIC_HEADERS, 'AUROC, 95% interval'],
      [
        ...[...SCORERS, ...REFERENCES].map((scorer) =>
          formatMetricsRow(scorer === 'sourceMean' ? "source's mean" : scorer, run[scorer]),
        ),
        ['verdict', ...METRIC_NAMES.map((metric) => formatDecimal(run.verdict?.[metric] ?? null)), ''],
        ...run.differences.map((difference) =>
          formatMetricsRow(`${difference.of} − ${difference.minus}`, difference),
        ),
      ],
    ),
    [
      `The 80% range covered ${formatRoundedPercent(calibrated.coverage)}, at a mean width of ${formatDecimal(calibrated.width, 2)}. ${formatRoundedPercent(run.unfamiliarShare)} of the questions were unfamiliar.`,
      `Each model's chance, over ${formatInteger(modelChances.outcomes)} outcomes: AUROC ${formatDecimal(modelChances.auroc)}, ECE ${formatDecimal(modelChances.ece)}.`,
    ].join('\n'),
    formatTable(
      [
        'AUROC for "hard"',
        'Questions',
        ...SCORERS,
        'calibrated R²',
        'coverage',
        'mean verdict',
        'mean difficulty',
      ],
      run.slices.map((slice) => [
        `${slice.kind}: ${slice.name}`,
        formatInteger(slice.questions),
        ...SCORERS.map((scorer) => formatDecimal(slice[scorer].auroc)),
        formatDecimal(slice.calibrated.r2),
        formatRoundedPercent(slice.calibrated.coverage),
        formatDecimal(slice.verdict?.meanScore ?? null, 2),
        formatDecimal(slice.verdict?.meanDifficulty ?? null, 2),
      ]),
    ),
    formatTable(
      ['AUROC for "most of its models failed"', ...SCORERS, "one model's chance"],
      [
        ...withinSource.sources.map(({ name, mostFailed, oneModel }) => [
          name,
          ...formatScorerValues(mostFailed),
          formatDecimal(oneModel.chance),
        ]),
        ['mean', ...formatScorerValues(withinSource.mean), ''],
        ['mean weighted by size', ...formatScorerValues(withinSource.weightedMean), ''],
      ],
    ),
  ].join('\n\n');
}
