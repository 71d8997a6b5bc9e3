import type { Command } from 'commander';
import type { AccuracyGain } from '../../core/evaluation/gain.ts';
import type { ImportReport } from '../../engine/features/importing/store/import-rows.ts';
import { formatImportCounts } from '../import-counts.ts';
import { formatImportOverview } from '../import-overview.ts';
import { formatInteger, formatDecimal, sanitizeText, formatTable } from '../print.ts';
import { addResultFlags, parseResultFlags, requireNoOpenOption } from '../read-flags.ts';
import { withSession } from '../session.ts';

interface ImportFlags {
  source?: string;
  resembles?: string;
  rerun?: boolean;
  dryRun?: boolean;
}

export function addImportCommands(bank: Command): void {
  const command = bank
    .command('import')
    .description('add your own results: tables, or the logs of an evaluation tool')
    .argument('<files...>', 'files, or directories of logs')
    .option('--dry-run', 'show how the files would be read, and write nothing')
    .option('--rerun', "average the outcomes with the source's earlier ones, instead of replacing them")
    .option('--source <name>', "the rows' name in the bank (default: the task's or the file's)")
    .option('--resembles <model>', 'a public model that a new model is like, if nothing else links it');
  addResultFlags(command).action(importFiles);
}

function importFiles(paths: string[], flags: ImportFlags, command: Command): Promise<void> {
  const { source, resembles, rerun, dryRun } = flags;
  const importOptions = { ...parseResultFlags(command), source };
  return withSession(command, async ({ engine, print }) => {
    const files = paths.map((path) => engine.files.add(path));
    const result = await (dryRun
      ? engine.call('import.preview', { files, choices: importOptions, rerun })
      : engine.call('import.run', { files, choices: importOptions, resembles, rerun }));
    requireNoOpenOption(result);
    const resultText =
      'adds' in result
        ? `It would add ${formatImportCounts(result.adds, rerun)} Nothing was written.`
        : result.imported && formatImportReport(result.imported, rerun);
    print({ ...(await engine.call('bank.info', {})), import: result }, () =>
      sanitizeText(`${formatImportOverview(result)}\n\n${resultText}`),
    );
  });
}

function formatImportReport(report: ImportReport, rerun?: boolean): string {
  const { gain, warnings } = report;
  return [
    `Added ${formatImportCounts(report, rerun)}`,
    gain && formatGain(gain),
    ...warnings.map((warning) => `Warning: ${warning}`),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function formatGain({ questions: questionCount, before, after }: AccuracyGain): string {
  const rows = Object.entries({ Before: before, After: after }).map(([label, { bias, mae, r2, auroc }]) => [
    label,
    ...[bias, mae, r2, auroc].map((metricValue) => formatDecimal(metricValue)),
  ]);
  return `The calibrated score on ${formatInteger(questionCount)} held-out questions of the source:\n${formatTable(['', 'Bias', 'Mean error', 'R²', 'AUROC'], rows)}`;
}
