import type { Command } from 'commander';
import { formatInteger, sanitizeText } from '../print.ts';
import { parseNumberArgument } from '../scoring-flags.ts';
import { withSession } from '../session.ts';

export function addExportCommand(bank: Command): void {
  bank
    .command('export')
    .description("write every question with each model's outcome")
    .argument('<file>', 'ends in .csv, .tsv, .json, .jsonl or .parquet')
    .option(
      '--linking [count]',
      'write only public questions to run a new model on (default 100)',
      parseNumberArgument,
    )
    .action((path: string, { linking }: { linking?: number | true }, command: Command) =>
      withSession(command, async ({ engine, print }) => {
        const file = engine.files.add(path);
        const { rows: rowCount } = await (linking === undefined
          ? engine.call('bank.export', { file })
          : engine.call('bank.exportLinking', { file, count: linking === true ? undefined : linking }));
        print({ ...(await engine.call('bank.info', {})), exported: rowCount }, () =>
          sanitizeText(`Wrote ${formatInteger(rowCount)} questions to ${path}.`),
        );
      }),
    );
}
