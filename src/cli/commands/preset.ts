import type { Command } from 'commander';
import type { OperationOutput } from '../../engine/api/operations.ts';
import { formatTable } from '../print.ts';
import { withSession, type Session } from '../session.ts';

export function addPresetCommands(program: Command): void {
  const preset = program.command('preset').description('list, choose, import and export saved settings');

  /** Adds a subcommand that runs `action` and then prints the updated preset list. */
  function addSubcommand(
    usage: string,
    description: string,
    action?: (session: Session, args: string[]) => Promise<unknown>,
  ) {
    const command = preset.command(usage).description(description);
    command.action(() =>
      withSession(command, async (session) => {
        await action?.(session, command.args);
        session.print(await session.engine.call('presets.list', {}), formatPresets);
      }),
    );
  }

  addSubcommand('list', 'show the presets, and which is active');
  addSubcommand(
    'use <name>',
    'make a preset the one that the app, the command and the servers use',
    ({ engine }, [name]) => engine.call('presets.choose', { name, role: 'active' }),
  );
  addSubcommand('import <file>', 'add a preset from a JSON file', ({ engine }, [path]) =>
    engine.call('presets.import', { file: engine.files.add(path) }),
  );
  addSubcommand('export <name> <file>', 'write a preset to a JSON file', ({ engine }, [name, path]) =>
    engine.call('presets.export', { name, file: engine.files.add(path) }),
  );
  addSubcommand('remove <name>', 'delete a preset', ({ engine }, [name]) =>
    engine.call('presets.remove', { name }),
  );
}

function formatPresets({ presets, active }: OperationOutput<'presets.list'>): string {
  return formatTable(
    ['Preset', 'Active', 'Made on', 'Domains with their own settings'],
    presets.map(({ name, bank, domains }) => [
      name,
      name === active.name ? 'yes' : 'no',
      bank ?? '-',
      Object.keys(domains).join(', ') || '-',
    ]),
  );
}
