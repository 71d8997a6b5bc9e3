import { createInterface } from 'node:readline/promises';
import type { Command } from 'commander';
import { describeBackupContents, describeRestorePlan } from '../../shared/backup-contents.ts';
import { TogmalError } from '../../shared/errors.ts';
import { formatInteger, formatTable, sanitizeText } from '../print.ts';
import { withSession } from '../session.ts';

async function confirmRestore(): Promise<void> {
  const terminal = createInterface(process.stdin, process.stderr);
  const answer = await terminal.question('Restore it? [y/N] ').catch(() => '');
  terminal.close();
  if (!/^y(es)?$/i.test(answer.trim())) throw new TogmalError('cancelled', 'Nothing was restored.');
}

export function addBackupCommands(program: Command): void {
  program
    .command('backup')
    .description('save the bank, suites, presets and runs to one file')
    .argument('<file>', 'such as togmal-backup.zip')
    .option('--history', 'include the history of prompts')
    .action((path: string, { history }: { history?: boolean }, command: Command) =>
      withSession(command, async ({ engine, print }) => {
        const saved = await engine.call('backup.save', {
          file: engine.files.add(path),
          includesHistory: history,
        });
        print(saved, () => sanitizeText(`Saved ${describeBackupContents(saved)} to ${path}`));
      }),
    );

  program
    .command('restore')
    .description(
      'replace the bank, suites, presets and runs with a backup; what was there is backed up first',
    )
    .argument('<file>')
    .option('--dry-run', 'only say what the backup holds and what it would replace')
    .option('--yes', 'do not ask first; only a terminal is ever asked')
    .action((path: string, { dryRun, yes }: { dryRun?: boolean; yes?: boolean }, command: Command) =>
      withSession(command, async ({ engine, print }) => {
        const file = engine.files.add(path);
        const plan = await engine.call('backup.inspect', { file });
        const planText = describeRestorePlan(plan).join('\n');
        if (dryRun) return print(plan, () => planText);
        console.error(planText);
        if (!yes && process.stdin.isTTY && process.stderr.isTTY) await confirmRestore();
        const restored = await engine.call('backup.restore', { file });
        const previousBackupNote = restored.previous
          ? `\nWhat was here before is in ${restored.previous}`
          : '';
        print(restored, () => `Restored ${describeBackupContents(restored)}.${previousBackupNote}`);
      }),
    );

  program
    .command('safety-copies')
    .description('list the backups that restores have made, which keep text that was removed later')
    .option('--delete', 'delete all of them')
    .action((flags: { delete?: boolean }, command: Command) =>
      withSession(command, async ({ engine, print }) => {
        const copies = await engine.call('safetyCopies.list', {});
        if (flags.delete) for (const { name } of copies) await engine.call('safetyCopies.remove', { name });
        print(copies, () =>
          copies.length === 0
            ? 'There are no safety copies.'
            : formatTable(
                [flags.delete ? 'Deleted' : 'File', 'Bytes'],
                copies.map(({ path, bytes }) => [path, formatInteger(bytes)]),
              ),
        );
      }),
    );
}
