import { once } from 'node:events';
import type { Command } from 'commander';
import { z } from 'zod';
import { RISK_LEVELS } from '../../core/scoring/risk.ts';
import { SCORE_NAMES } from '../../engine/api/inputs.ts';
import type { OperationInput } from '../../engine/api/operations.ts';
import type { ScoredFile } from '../../engine/features/score-file/score-file.ts';
import { parseInput, TogmalError } from '../../shared/errors.ts';
import {
  formatInteger,
  formatDecimal,
  formatExcerpt,
  sanitizeText,
  formatTable,
  formatRatedScore,
} from '../print.ts';
import { addTableFlags } from '../read-flags.ts';
import { parseNumberArgument } from '../scoring-flags.ts';
import type { Session } from '../session.ts';

interface FileFlags {
  file: string;
  column?: string[];
  sheet?: string;
  encoding?: string;
  out?: string;
  riskiest?: number;
}

/** For a file with more rows, only this many of the riskiest are printed. */
const MAX_PRINTED_ROWS = 30;

const countError = { error: '--riskiest must be a positive integer' };
const rowCountSchema = z.int(countError).min(1, countError);

export function addFileFlags(command: Command): Command {
  return addTableFlags(
    command.option('--file <file>', 'score every prompt of a table, a log, a batch file or a text file'),
  )
    .option('--out <file>', "write the file's rows with their scores (.csv, .tsv, .json, .jsonl or .parquet)")
    .option('--riskiest <count>', 'write or show only this many rows, the riskiest first', (argument) =>
      parseInput(rowCountSchema, parseNumberArgument(argument)),
    );
}

/** Parses the flags added by `addFileFlags`; undefined when `--file` is absent. */
export function parseFileFlags(command: Command): FileFlags | undefined {
  const {
    file,
    column,
    sheet,
    encoding,
    out,
    riskiest,
    seen: observed,
    messages,
  } = command.opts<Partial<FileFlags> & { seen?: unknown; messages?: string }>();
  if (file === undefined) {
    if ((column ?? sheet ?? encoding ?? out ?? riskiest) === undefined) return undefined;
    throw new TogmalError(
      'invalid-input',
      '--column, --sheet, --encoding, --out and --riskiest need --file.',
    );
  }
  if (command.args.length === 0 && (observed ?? messages) === undefined)
    return { file, column, sheet, encoding, out, riskiest };
  throw new TogmalError('invalid-input', '--file cannot be combined with a prompt, --messages or --seen.');
}

export async function runScoreFileCommand(
  session: Session,
  { file: path, column, sheet, encoding, out, riskiest }: FileFlags,
  options: OperationInput<'scoreFile.run'>['options'],
  system?: string,
): Promise<void> {
  const { engine, json } = session;
  if (out !== undefined) await (await import('../../engine/api/outputs.ts')).checkWritable(out);
  const view = riskiest === undefined ? undefined : buildRiskiestView(riskiest);
  const scored = await engine.call('scoreFile.run', {
    file: engine.files.add(path),
    column,
    sheet,
    encoding,
    options,
    system,
    keepsAssessments: json,
  });
  const { id } = scored;
  try {
    for (const note of scored.notes) console.error(sanitizeText(`${scored.name}: ${note}`));
    if (out !== undefined) {
      const { rows: exportedRowCount } = await engine.call('scoreFile.export', {
        id,
        view,
        file: engine.files.add(out),
      });
      console.error(sanitizeText(`Wrote ${formatInteger(exportedRowCount)} rows to ${out}.`));
    }
    if (json) await printAssessments(session, id);
    else console.log(await formatScoredFile(session, scored, riskiest));
  } finally {
    await engine.call('scoreFile.discard', { id });
  }
}

const buildRiskiestView = (limit: number) => ({ sortBy: 'verdict', descending: true, limit }) as const;

/** Streams the JSON array one page at a time, since all assessments together may not fit in memory. */
async function printAssessments({ engine }: Session, id: string): Promise<void> {
  let afterRow = 0;
  process.stdout.write('[');
  for (;;) {
    const page = await engine.call('scoreFile.assessments', { id, afterRow });
    if (page.length === 0) break;
    const text = `${afterRow > 0 ? ',' : ''}\n${page.map(({ json }) => json).join(',\n')}`;
    if (!process.stdout.write(text)) await once(process.stdout, 'drain');
    afterRow = page[page.length - 1].row;
  }
  process.stdout.write('\n]\n');
}

async function formatScoredFile(
  { engine }: Session,
  scored: ScoredFile,
  riskiest: number | undefined,
): Promise<string> {
  const {
    id,
    rows: rowCount,
    errors: errorCount,
    unfamiliar: unfamiliarCount,
    truncated: truncatedCount,
    levels,
  } = scored;
  const limit = Math.min(riskiest ?? MAX_PRINTED_ROWS, MAX_PRINTED_ROWS);
  const isShowingAll = riskiest === undefined && rowCount <= MAX_PRINTED_ROWS;
  const printedPage = await engine.call('scoreFile.rows', {
    id,
    view: isShowingAll ? {} : buildRiskiestView(limit),
  });
  const failedPage = await engine.call('scoreFile.rows', {
    id,
    view: { levels: ['ERROR'], limit: MAX_PRINTED_ROWS },
  });
  const counts = [
    `${formatInteger(unfamiliarCount)} unfamiliar`,
    truncatedCount > 0 && `${formatInteger(truncatedCount)} cut at 256 tokens`,
    errorCount > 0 && `${formatInteger(errorCount)} not scored`,
  ];
  return [
    sanitizeText(`${scored.name}: ${formatInteger(rowCount)} rows; ${counts.filter(Boolean).join(', ')}.`),
    formatTable(
      ['Scorer', ...RISK_LEVELS],
      SCORE_NAMES.map((scorer) => [scorer, ...levels[scorer].map(formatInteger)]),
    ),
    formatTable(
      [
        'Row',
        'Verdict',
        'Level',
        'Confidence',
        'Baseline',
        'Adaptive',
        'Caution',
        isShowingAll ? 'Prompt' : `Prompt (the riskiest ${limit})`,
      ],
      printedPage.rows.flatMap(({ row, prompt, scores }) =>
        scores
          ? [
              [
                String(row),
                formatRatedScore(scores.verdict),
                scores.unfamiliar ? 'unknown' : scores.risk,
                scores.confidence,
                formatDecimal(scores.baseline),
                formatDecimal(scores.adaptive),
                scores.caution.raised ? `${scores.caution.from} → ${scores.caution.to}` : '',
                formatExcerpt(prompt, 50) + (scores.truncated ? ' (cut)' : ''),
              ],
            ]
          : [],
      ),
    ),
    sanitizeText(failedPage.rows.map(({ row, error }) => `Row ${row}: ${error}`).join('\n')),
  ]
    .filter(Boolean)
    .join('\n\n');
}
