import type { Command } from 'commander';
import { withSession } from '../session.ts';

export function addModelCommands(program: Command): void {
  const model = program.command('model').description('download the embedding model, or say where it is');

  model
    .command('download')
    .description('download the model, or repair a damaged copy')
    .action((_flags, command: Command) =>
      withSession(command, async ({ engine, print }) => {
        print(await engine.call('model.load', { repair: true }), formatModelDirectory);
      }),
    );

  model
    .command('use')
    .description('copy the model from a directory, on a machine that cannot download it')
    .argument('<directory>')
    .action((directory: string, _flags, command: Command) =>
      withSession(command, async ({ engine, print }) => {
        print(
          await engine.call('model.useFolder', { folder: engine.files.add(directory) }),
          formatModelDirectory,
        );
      }),
    );
}

const formatModelDirectory = ({ folder: directory }: { folder: string }) => `The model is in ${directory}`;
