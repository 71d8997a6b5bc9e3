import { type Command, Option } from 'commander';
import type { ImportOptions } from '../engine/features/importing/import-options.ts';
import type { ImportResults } from '../engine/features/importing/read-results.ts';
import { TogmalError } from '../shared/errors.ts';
import { parseNumberArgument } from './scoring-flags.ts';

export interface TableFlags {
  column?: string[];
  sheet?: string;
  encoding?: string;
}

interface ResultFlags
  extends
    TableFlags,
    Pick<
      ImportOptions,
      'model' | 'layout' | 'modelColumn' | 'cells' | 'metric' | 'passMark' | 'outOf' | 'stripPrefix'
    > {
  outcomeColumn?: string[];
  domainColumn?: string | false;
  answerColumn?: string | false;
  invert?: string[];
  asWritten?: string[];
}

const FLAG_BY_OPTION: Partial<Record<keyof ImportOptions, string>> = {
  promptColumn: '--column, once for each',
  outcomeColumns: "--outcome-column, once for each, or '*' for all that hold outcomes",
  answerColumn: '--answer-column',
  cells: '--cells answers or --cells outcomes',
  passMark: '--pass-mark or --out-of',
  metric: '--metric',
  model: '--model',
};

const appendArgument = (argument: string, previous: string[] = []) => [...previous, argument];

/** Adds the flags of every command that reads prompts from a file. */
export function addTableFlags(command: Command): Command {
  return command
    .option(
      '--column <name>',
      'the column or dotted path of the prompts (repeat it to join several)',
      appendArgument,
    )
    .option('--sheet <name>', "the workbook's sheet")
    .option('--encoding <name>', 'the encoding of a text file, such as windows-1252 (default: utf-8)');
}

export function parseTableFlags(command: Command): TableFlags {
  const { column, sheet, encoding } = command.opts<TableFlags>();
  return { column, sheet, encoding };
}

/** Adds the flags of every command that reads outcomes from a file. */
export function addResultFlags(command: Command): Command {
  return addTableFlags(command)
    .option('--model <name>', "the model's name, for files that hold one model")
    .addOption(
      new Option('--layout <layout>', 'a column a model, a row an attempt, or a success rate a row').choices([
        'wide',
        'long',
        'rate',
      ]),
    )
    .option(
      '--outcome-column <name>',
      "a column of outcomes or rates (repeatable; '*' for all)",
      appendArgument,
    )
    .option(
      '--invert <name>',
      'a column or metric in which a high value is a failure (repeatable)',
      appendArgument,
    )
    .option(
      '--as-written <name>',
      'one in which it is a pass, whatever its name says (repeatable)',
      appendArgument,
    )
    .option('--model-column <name>', "the column of models' names")
    .option('--domain-column <name>', 'the column of domains')
    .option('--no-domain-column', 'take every domain from the neighbours')
    .option('--answer-column <name>', 'the column of expected answers')
    .option('--no-answer-column', 'keep no expected answers')
    .addOption(
      new Option(
        '--cells <kind>',
        "whether the models' cells say right or wrong, or are answers to compare",
      ).choices(['outcomes', 'answers']),
    )
    .option('--metric <name>', "which of a log's scores is the outcome")
    .addOption(
      new Option('--pass-mark <score>', 'scores of at least this much pass')
        .argParser(parseNumberArgument)
        .conflicts('outOf'),
    )
    .option('--out-of <score>', 'scores are a share of this much', parseNumberArgument)
    .option('--strip-prefix', 'take off a long opening that all prompts share');
}

export function parseResultFlags(command: Command): ImportOptions {
  const flags = command.opts<ResultFlags>();
  const { model, layout, sheet, encoding, modelColumn, cells, metric, passMark, outOf, stripPrefix } = flags;
  const polarities = [
    ...(flags.invert ?? []).map((name) => [name, true] as const),
    ...(flags.asWritten ?? []).map((name) => [name, false] as const),
  ];
  return {
    ...{ model, layout, sheet, encoding, modelColumn, cells, metric, passMark, outOf, stripPrefix },
    promptColumn: flags.column,
    outcomeColumns: flags.outcomeColumn,
    domainColumn: flags.domainColumn === false ? null : flags.domainColumn,
    answerColumn: flags.answerColumn === false ? null : flags.answerColumn,
    inverted: polarities.length > 0 ? Object.fromEntries(polarities) : undefined,
  };
}

/** Throws a usage error that names the flag, if the files need an option. */
export function requireNoOpenOption({ needs }: Pick<ImportResults, 'needs'>): void {
  if (needs) throw new TogmalError('invalid-input', `${needs.message} (${FLAG_BY_OPTION[needs.choice]})`);
}
