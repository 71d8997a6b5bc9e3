import type { Command } from 'commander';
import { z } from 'zod';
import { describeTriage, ROUTE_LABELS } from '../../core/triage/triage-text.ts';
import { DEFAULT_BUDGET, getRoute, planTriage, ROUTES } from '../../core/triage/triage.ts';
import { parseInput } from '../../shared/errors.ts';
import {
  formatDecimal,
  formatExcerpt,
  formatInteger,
  formatRoundedPercent,
  formatTable,
  sanitizeText,
} from '../print.ts';
import { addTableFlags, parseTableFlags } from '../read-flags.ts';
import { addParameterFlags, parseNumberArgument, parseParameterFlags } from '../scoring-flags.ts';
import { withSession } from '../session.ts';

interface TriageFlags {
  budget: number;
  usual?: string;
  stronger?: string;
  review: boolean;
  system?: string;
  out?: string;
}

const MAX_PRINTED_ROW_COUNT = 20;
const PRINTED_BUDGETS = [0.05, 0.1, 0.2, 0.3, 0.5];

const budgetError = { error: '--budget must be a fraction from 0 to 1, such as 0.1' };
const budgetSchema = z.number(budgetError).min(0, budgetError).max(1, budgetError);

export function addTriageCommand(program: Command): void {
  const command = program
    .command('triage')
    .description("choose which of a file's prompts to escalate to a stronger model")
    .argument('<file>', 'a file of prompts, as for score --file')
    .option(
      '--budget <share>',
      'the share of the rows that can be escalated',
      (argument) => parseInput(budgetSchema, parseNumberArgument(argument)),
      DEFAULT_BUDGET,
    )
    .option('--usual <model>', 'the model that answers by default (default: the average model)')
    .option('--stronger <model>', 'the model that answers escalated rows')
    .option('--no-review', 'route low-confidence and cautioned rows by their chance too')
    .option('--system <text>', 'put this system prompt before each prompt')
    .option(
      '--out <file>',
      "write the file's rows with their routes (.csv, .tsv, .json, .jsonl or .parquet)",
    );

  addParameterFlags(addTableFlags(command)).action((path: string, flags: TriageFlags) =>
    withSession(command, async ({ engine, print }) => {
      const { budget, usual, stronger, review: reviews, system, out } = flags;
      if (out !== undefined) await (await import('../../engine/api/outputs.ts')).checkWritable(out);
      // Rejects an unknown name before the file is scored.
      if (stronger !== undefined) await engine.call('assess.many', { prompts: [], model: stronger });
      const { id, name, notes, errors } = await engine.call('scoreFile.run', {
        file: engine.files.add(path),
        ...parseTableFlags(command),
        options: { ...parseParameterFlags(command), model: usual },
        system,
      });
      for (const note of notes) console.error(sanitizeText(`${name}: ${note}`));
      if (errors > 0)
        console.error(`Rows that could not be scored, and need review: ${formatInteger(errors)}.`);
      const { rows, ...subject } = await engine.call('triage.prepare', { id, usual, stronger });
      const plan = planTriage(rows, { budget, reviews });
      const routes = rows.map((row) => ({ ...row, route: getRoute(row, plan) }));
      if (out !== undefined) {
        const written = await engine.call('triage.export', { id, routes, file: engine.files.add(out) });
        console.error(sanitizeText(`Wrote ${formatInteger(written.rows)} rows to ${out}.`));
      }
      const text = describeTriage(plan, subject);
      print({ ...subject, ...plan, text, notScored: errors, rows: routes }, () =>
        [
          sanitizeText([text.headline, ...text.details, text.basis, ...text.warnings].join('\n')),
          formatTable(
            ['Route', 'Rows'],
            ROUTES.map((route) => [ROUTE_LABELS[route], formatInteger(plan.counts[route])]),
          ),
          formatTable(
            ['Budget', 'Threshold', 'Escalated', `Caught (${plan.basis})`, 'At random'],
            PRINTED_BUDGETS.map((printedBudget) => {
              const point = planTriage(rows, { budget: printedBudget, reviews });
              return [
                formatRoundedPercent(printedBudget),
                point.threshold === null ? '' : formatDecimal(point.threshold),
                ...[point.escalated, point.caught, point.random].map(formatRoundedPercent),
              ];
            }),
          ),
          formatTable(
            ['Row', 'Chance', 'Route', 'Prompt (the riskiest first)'],
            routes
              .toSorted((a, b) => b.usualChance - a.usualChance)
              .slice(0, MAX_PRINTED_ROW_COUNT)
              .map(({ row, usualChance, route, excerpt }) => [
                String(row),
                formatDecimal(usualChance),
                ROUTE_LABELS[route],
                formatExcerpt(excerpt),
              ]),
          ),
        ].join('\n\n'),
      );
    }),
  );
}
