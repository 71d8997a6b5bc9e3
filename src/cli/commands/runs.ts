import type { Command } from 'commander';
import { TogmalError } from '../../shared/errors.ts';
import { formatExcerpt, formatInteger, formatTable, sanitizeText } from '../print.ts';
import { printRunReport } from '../run-report.ts';
import { withSession, type Session } from '../session.ts';

const SHORT_ID_LENGTH = 8;

async function resolveRunId({ engine }: Session, prefix: string): Promise<string> {
  const matches = (await engine.call('measure.list', {})).filter(
    ({ id }) => prefix !== '' && id.startsWith(prefix),
  );
  if (matches.length === 1) return matches[0].id;
  throw new TogmalError(
    'invalid-input',
    `${matches.length} runs have an id that starts with "${prefix}". See "togmal runs list".`,
  );
}

export function addRunsCommands(program: Command): void {
  const runs = program
    .command('runs')
    .description('list, resume, regrade, export, save and remove stored runs');

  runs
    .command('list')
    .description('list the runs, newest first')
    .action((_flags, command: Command) =>
      withSession(command, async ({ engine, print }) =>
        print(await engine.call('measure.list', {}), (summaries) =>
          summaries.length === 0
            ? 'There are no runs.'
            : formatTable(
                ['Id', 'Name', 'Kind', 'Status', 'Passed', 'Failed', 'Ungraded'],
                summaries.map(({ id, name, kind, status, passed, failed, ungraded }) => [
                  ...[id.slice(0, SHORT_ID_LENGTH), formatExcerpt(name, 40), kind, status],
                  ...[passed, failed, ungraded].map(formatInteger),
                ]),
              ),
        ),
      ),
    );

  /** Adds a subcommand whose first argument names a run. */
  function addRunCommand(
    name: string,
    description: string,
    action: (session: Session, id: string, command: Command) => Promise<void>,
  ): Command {
    const command = runs
      .command(name)
      .description(description)
      .argument('<id>', "a run's id, or the start of it");
    return command.action((prefix: string) =>
      withSession(command, async (session) => action(session, await resolveRunId(session, prefix), command)),
    );
  }

  addRunCommand('show', "print a run's results", (session, id) => printRunReport(session, { id }));

  addRunCommand('resume', 'ask for the missing and failed responses', async (session, id) =>
    printRunReport(session, await session.engine.call('measure.start', { id })),
  );

  addRunCommand(
    'regrade',
    'grade the stored responses again, without asking the models',
    async (session, id, command) =>
      printRunReport(
        session,
        await session.engine.call('measure.regrade', { id, ...command.opts<{ grader?: string }>() }),
      ),
  ).option('--grader <name>', 'use this grader for every prompt');

  addRunCommand(
    'export',
    'write each response, with its grade and reason, to a table',
    async ({ engine, print }, id, { args }) =>
      print(await engine.call('measure.export', { id, file: engine.files.add(args[1]) }), ({ rows }) =>
        sanitizeText(`Wrote ${formatInteger(rows)} rows to ${args[1]}.`),
      ),
  ).argument('<file>');

  addRunCommand('save', 'save the graded outcomes to the bank', async (session, id, command) => {
    const { warnings } = await session.engine.call('measure.save', {
      id,
      ...command.opts<{ source?: string }>(),
    });
    for (const warning of warnings) console.error(sanitizeText(warning));
    await printRunReport(session, { id });
  }).option('--source <name>', "default: the run's name");

  addRunCommand(
    'remove',
    "erase a run's prompts and responses; outcomes saved to the bank stay",
    async ({ engine, print }, id) => {
      await engine.call('measure.remove', { id });
      print({ removed: id }, () => `Removed run ${id}.`);
    },
  );
}
