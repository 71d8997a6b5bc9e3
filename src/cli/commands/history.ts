import type { Command } from 'commander';
import { TogmalError } from '../../shared/errors.ts';
import { formatDecimal, formatExcerpt, formatTable } from '../print.ts';
import { withSession } from '../session.ts';

export function addHistoryCommands(program: Command): void {
  const history = program
    .command('history')
    .description('search, clear or turn off the history of the Assess screen');

  history
    .command('list')
    .description('show the prompts, newest first')
    .argument('[words...]', 'only prompts that contain all of these')
    .action((words: string[], _flags, command: Command) =>
      withSession(command, async ({ engine, print }) => {
        print(await engine.call('history.list', { search: words.join(' ') }), (entries) =>
          entries.length === 0
            ? 'No prompts.'
            : formatTable(
                ['Id', 'Date', 'Verdict', 'Prompt'],
                entries.map(({ id, at: timestamp, verdict, prompt }) => [
                  id,
                  timestamp.slice(0, 10),
                  formatDecimal(verdict.score),
                  formatExcerpt(prompt, 60),
                ]),
              ),
        );
      }),
    );

  history
    .command('clear')
    .description('erase one prompt, or all of them')
    .argument('[id]', 'as `history list` shows it')
    // An id may start with a hyphen.
    .allowUnknownOption()
    .action((id: string | undefined, _flags, command: Command) =>
      withSession(command, async ({ engine, print }) => {
        const entries = await engine.call('history.list', {});
        if (id !== undefined && !entries.some((entry) => entry.id === id))
          throw new TogmalError('invalid-input', `No history entry has id "${id}".`);
        await engine.call('history.clear', { id });
        print(
          { removed: id === undefined ? entries.length : 1 },
          ({ removed }) => `Prompts erased: ${removed}.`,
        );
      }),
    );

  for (const [name, description] of [
    ['on', 'record the prompts that the Assess screen scores'],
    ['off', 'stop recording prompts; the existing ones stay until they are cleared'],
  ]) {
    history
      .command(name)
      .description(description)
      .action((_flags, command: Command) =>
        withSession(command, async ({ engine, print }) => {
          print(
            await engine.call('history.settings', { enabled: name === 'on' }),
            () => `The history is ${name}.`,
          );
        }),
      );
  }
}
