import type { Command } from 'commander';
import type { BankInfo, BankUpdate } from '../../engine/features/bank/info.ts';
import { formatInteger, formatDecimal, formatTable } from '../print.ts';
import { withSession } from '../session.ts';

/** Returns the `bank` command, so that other modules can add subcommands. */
export function addBankCommands(program: Command): Command {
  const bank = program
    .command('bank')
    .description('fetch, describe, extend and export the bank of questions');

  for (const [name, description] of [
    ['info', 'count the questions, outcomes and models, by source'],
    ['fetch', 'download the public sources that the bank lacks, and bring it up to date'],
    ['refit', 'fit the predictor and build the indexes again from the stored rows'],
  ] as const) {
    bank
      .command(name)
      .description(description)
      .action((_flags, command: Command) =>
        withSession(command, async ({ engine, print }) =>
          print(await engine.call(`bank.${name}`, {}), formatBankInfo),
        ),
      );
  }
  return bank;
}

function describeUpdate({ missingSources, downloadBytes }: BankUpdate): string {
  if (missingSources.length === 0)
    return 'An update is available, with nothing to download. Run "togmal bank fetch".';
  const count = `${missingSources.length} more source${missingSources.length === 1 ? '' : 's'}`;
  return `An update is available: ${count}, ${Math.ceil(downloadBytes / 1e6)} MB to download. Run "togmal bank fetch".`;
}

export function formatBankInfo({ questions, outcomes, models, sources, summary, update }: BankInfo): string {
  const counts = `${formatInteger(questions)} questions, ${formatInteger(outcomes)} outcomes, ${formatInteger(models)} models`;
  let heading = `The full bank: ${counts}.`;
  if (summary && update) {
    heading = `Part of the full bank: ${counts}. The calibrated score still comes from the built-in summary.`;
  } else if (summary) {
    heading = `The built-in summary: ${formatInteger(summary.groups)} topic groups that stand for ${formatInteger(summary.questions)} public questions. "togmal bank fetch" downloads the questions themselves.`;
    if (sources.length === 0) return heading;
    heading += `\nYour own rows: ${counts}.`;
  }
  const rows = sources.map((source) => [
    source.name,
    source.layer,
    formatInteger(source.questions),
    formatDecimal(source.meanDifficulty),
  ]);
  return [
    update ? `${heading}\n${describeUpdate(update)}` : heading,
    formatTable(['Source', 'Layer', 'Questions', 'Mean difficulty'], rows),
  ].join('\n\n');
}
