import type { Command } from 'commander';
import type { LevelFractions, OodRun } from '../../core/evaluation/run.ts';
import { SCORERS } from '../../core/scoring/scorers/index.ts';
import { formatInteger, formatDecimal, formatRoundedPercent, sanitizeText, formatTable } from '../print.ts';
import { addParameterFlags, parseParameterFlags } from '../scoring-flags.ts';
import { withSession } from '../session.ts';

export function addOodCommand(program: Command): void {
  const command = program
    .command('ood')
    .description('test familiarity on public prompts that are unlike the bank (downloads them once)');
  addParameterFlags(command).action(() =>
    withSession(command, async ({ engine, print }) =>
      print(await engine.call('ood', parseParameterFlags(command)), formatOodRun),
    ),
  );
}

const SCORE_COLUMNS = [...SCORERS, 'verdict'] as const;

function formatOodRun({ bank, preset, sets, inside: inDistribution, meanAuroc }: OodRun): string {
  const formatFractions = ({ flagged, levels }: { flagged: number; levels: LevelFractions }) => [
    formatRoundedPercent(flagged),
    ...SCORE_COLUMNS.map((column) => formatRoundedPercent(1 - levels[column][0])),
  ];
  const rows = sets.map((set) => [
    set.name,
    set.kind,
    formatInteger(set.prompts),
    formatDecimal(set.auroc),
    ...formatFractions(set),
  ]);
  if (inDistribution) rows.push(['held-out bank questions', '', '', '', ...formatFractions(inDistribution)]);
  return [
    sanitizeText(
      `Familiarity tells these sets from bank questions with a mean AUROC of ${formatDecimal(meanAuroc)}. Bank: ${bank}. Preset: ${preset}.`,
    ),
    formatTable(['Set', 'Kind', 'Prompts', 'AUROC', 'Unfamiliar', ...SCORE_COLUMNS], rows),
    'The last four columns give the share of prompts rated above MINIMAL.',
  ].join('\n\n');
}
