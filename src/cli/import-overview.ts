import { formatColumnRole } from '../core/datasets/column-report.ts';
import type { ImportOverview } from '../engine/features/importing/overview.ts';
import type { FileSummary } from '../engine/features/importing/read-results.ts';
import { formatInteger, formatDecimal, formatExcerpt, formatTable } from './print.ts';

const MAX_LISTED_ITEMS = 20;

function formatFileSummary({
  name,
  format,
  mapping,
  columnReports,
  placeholderModel,
  notes,
}: FileSummary): string {
  const rows = columnReports.map((report) => [
    formatExcerpt(report.name, 40),
    formatExcerpt(formatColumnRole(report), 60) + (report.isInverted ? ', inverted' : ''),
    ...(mapping ? [formatExcerpt(report.example, 30)] : []),
  ]);
  return [
    `${name}: ${format?.title}`,
    formatTable(mapping ? ['Column', 'Read as', 'First value'] : ['Metric', 'Read as'], rows),
    ...notes,
    placeholderModel &&
      `Which model is this? It is named "${placeholderModel}" after a column or the file. Give its real name with --model.`,
  ]
    .filter(Boolean)
    .join('\n');
}

/** How the files were read: each column's role, the models and the skipped rows. */
export function formatImportOverview(overview: ImportOverview): string {
  const { files, models, skipped, skippedCount, sharedPrefix } = overview;
  const fields = Object.entries({
    Questions: overview.questions,
    'Identical rows, averaged': overview.identical,
    'Cut at 256 tokens': overview.cut,
    'Domain from the neighbours': overview.withoutDomain,
    'Guesses, left out of fitting': overview.guesses,
  }).filter(([, value], index) => value > 0 || index === 0);
  return [
    ...files.slice(0, MAX_LISTED_ITEMS).map(formatFileSummary),
    files.length > MAX_LISTED_ITEMS && `… and ${formatInteger(files.length - MAX_LISTED_ITEMS)} more files.`,
    formatTable(
      ['Source', overview.sources.join(', ') || overview.source],
      fields.map(([label, value]) => [label, formatInteger(value)]),
    ),
    sharedPrefix &&
      `All prompts open with the same ${formatInteger(sharedPrefix.length)} characters, which --strip-prefix takes off: "${formatExcerpt(sharedPrefix)}"`,
    models.length > 0 &&
      formatTable(
        ['Model', 'Outcomes', 'Mean score', 'In the bank'],
        models.map(({ name, outcomes: outcomeCount, meanScore, isKnown }) => [
          name,
          formatInteger(outcomeCount),
          formatDecimal(meanScore),
          isKnown ? 'yes' : 'new',
        ]),
      ),
    skippedCount > 0 &&
      [
        `Skipped: ${formatInteger(skippedCount)}${skippedCount > MAX_LISTED_ITEMS ? `, of which the first ${MAX_LISTED_ITEMS} (--json lists more)` : ''}`,
        ...skipped
          .slice(0, MAX_LISTED_ITEMS)
          .map(
            ({ file, row, column, reason }) =>
              `  ${file}, row ${row}${column ? ', one cell' : ''}: ${reason}`,
          ),
      ].join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}
