import type { Command } from 'commander';
import type { BankInfo } from '../../engine/features/bank/info.ts';
import { formatTable } from '../print.ts';
import { withSession } from '../session.ts';
import { formatBankInfo } from './bank.ts';

function formatMerges({ merges }: BankInfo): string {
  if (merges.length === 0) return 'No models are merged.';
  return formatTable(
    ['Model', 'Merged into'],
    merges.map(({ from, into }) => [from, into]),
  );
}

export function addBankEditCommands(bank: Command): void {
  bank
    .command('remove')
    .description('take an imported source out of the bank')
    .argument('<source>')
    .action((source: string, _flags, command: Command) =>
      withSession(command, async ({ engine, print }) => {
        await engine.call('bank.remove', { source });
        print(await engine.call('bank.info', {}), formatBankInfo);
      }),
    );

  bank
    .command('merge')
    .description("count an imported model's outcomes as another model's, now and in later imports")
    .argument('<model>')
    .argument('<into>')
    .action((from: string, into: string, _flags, command: Command) =>
      withSession(command, async ({ engine, print }) => {
        await engine.call('models.merge', { from, into });
        print(await engine.call('bank.info', {}), formatBankInfo);
      }),
    );

  bank
    .command('merges')
    .description('list the merged models')
    .action((_flags, command: Command) =>
      withSession(command, async ({ engine, print }) =>
        print(await engine.call('bank.info', {}), formatMerges),
      ),
    );

  bank
    .command('unmerge')
    .description('undo a merge, so that the model has its own outcomes again')
    .argument('<model>')
    .action((model: string, _flags, command: Command) =>
      withSession(command, async ({ engine, print }) => {
        await engine.call('models.unmerge', { model });
        print(await engine.call('bank.info', {}), formatMerges);
      }),
    );

  bank
    .command('resemble')
    .description('place an imported model that nothing links to the bank beside a public one')
    .argument('<model>')
    .argument('[public-model]', 'leave it out to take the model as average again')
    .action((model: string, resembles: string | undefined, _flags, command: Command) =>
      withSession(command, async ({ engine, print }) => {
        await engine.call('models.resemble', { model, resembles: resembles ?? null });
        print(await engine.call('bank.info', {}), formatBankInfo);
      }),
    );
}
