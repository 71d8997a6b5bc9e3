import type { Command } from 'commander';
import { GRADER_NAMES } from '../../core/grading/grader.ts';
import type { RunSummary } from '../../engine/features/measure/summary.ts';
import { TogmalError } from '../../shared/errors.ts';
import {
  addModelFlags,
  parseModelFlags,
  parseNumberFlag,
  parseSingleModelFlags,
  type ModelFlags,
} from '../model-flags.ts';
import { sanitizeText } from '../print.ts';
import { addTableFlags, type TableFlags } from '../read-flags.ts';
import { printRunReport } from '../run-report.ts';
import { withSession, type Session } from '../session.ts';

interface PromptFlags extends ModelFlags, TableFlags {
  suite?: string;
  answerColumn?: string;
  grader?: string;
  judgeModel?: string;
  judgeEndpoint?: string;
  concurrency?: number;
  source?: string;
  out?: string;
}

const addPromptFlags = (command: Command) =>
  addTableFlags(addModelFlags(command))
    .argument('[file]', 'a table with a prompt column, and optionally answer and grader')
    .option('--suite <name>', 'a suite from the Workbench, instead of a file')
    .option('--answer-column <name>', "the file's column of expected answers")
    .option(
      '--grader <name>',
      `${GRADER_NAMES.join(', ')}, or number:TOLERANCE (default: inferred from each answer)`,
    )
    .option('--judge-model <name>', 'the model that applies the rubrics of the judge grader')
    .option('--judge-endpoint <name>', "the judge's endpoint (default: the first --endpoint)")
    .option('--concurrency <count>', 'requests in flight at once (default: 1)', parseNumberFlag)
    .option('--source <name>', 'save the graded outcomes to this source of the bank');

async function parsePromptFlags({ engine }: Session, path: string | undefined, flags: PromptFlags) {
  const {
    suite,
    column,
    answerColumn,
    sheet,
    encoding,
    grader,
    concurrency,
    judgeModel,
    judgeEndpoint = flags.endpoint[0],
  } = flags;
  if ((path === undefined) === (suite === undefined))
    throw new TogmalError('invalid-input', 'Pass either a file or --suite.');
  if (flags.out !== undefined) await (await import('../../engine/api/outputs.ts')).checkWritable(flags.out);
  const prompts =
    path === undefined
      ? { suiteId: (await engine.call('suites.named', { name: suite ?? '' })).id }
      : { file: engine.files.add(path), column, answerColumn, sheet, encoding };
  return {
    prompts,
    grader,
    concurrency,
    judge: judgeModel === undefined ? undefined : { endpoint: judgeEndpoint, model: judgeModel },
  };
}

/** Starts or resumes `run`, then saves, exports and prints it. */
async function completeRun(
  session: Session,
  run: RunSummary,
  { source, out }: { source?: string; out?: string },
): Promise<void> {
  const { engine } = session;
  const { id, kind, models, judge, completed, total } = run;
  const printNote = (note: string) => console.error(sanitizeText(note));
  run.notes.forEach(printNote);
  for (const { isRemote, label, endpoint } of judge ? [...models, judge] : models)
    if (isRemote) printNote(`${label} on "${endpoint}" is remote: prompts leave this machine.`);
  if (completed > 0) printNote(`Resuming, with ${completed} of ${total} responses stored.`);

  const { passed, failed } = await engine.call('measure.start', { id }).catch(async (error: unknown) => {
    // One model's fault does not stop the others, whose results would otherwise go unreported.
    if (models.length > 1 && error instanceof TogmalError && error.code === 'endpoint-failed') {
      await printRunReport(session, run);
      if ((source ?? out) !== undefined)
        printNote('The run is incomplete, so --source and --out were not applied.');
    }
    throw error;
  });
  if (source !== undefined && passed + failed === 0)
    printNote('No response is graded, so nothing was saved.');
  else if (source !== undefined)
    (await engine.call('measure.save', { id, source })).warnings.forEach(printNote);
  if (out !== undefined)
    await engine.call('measure.export', {
      id,
      file: engine.files.add(out),
      table: kind === 'audit' ? 'audit' : 'responses',
    });
  await printRunReport(session, run);
}

export function addMeasureCommands(program: Command): void {
  addPromptFlags(program.command('run'))
    .description('run prompts on your models and grade the responses; repeat --model to run several')
    .option('--samples <count>', 'responses for each prompt and model (default: 1)', parseNumberFlag)
    .option('--out <file>', 'write each response, with its grade and reason, to this table')
    .action((path: string | undefined, flags: PromptFlags & { samples?: number }, command: Command) =>
      withSession(command, async (session) => {
        const input = {
          ...parseModelFlags(flags),
          ...(await parsePromptFlags(session, path, flags)),
          samples: flags.samples,
        };
        await completeRun(session, await session.engine.call('measure.createRun', input), flags);
      }),
    );

  addPromptFlags(program.command('audit'))
    .description("grade a sample of a file's rows, and estimate the failure rate of all of them")
    .option('--sample-size <count>', 'rows to grade (default: 50)', parseNumberFlag)
    .option('--out <file>', 'write every row, with its corrected score, to this table')
    .action((path: string | undefined, flags: PromptFlags & { sampleSize?: number }, command: Command) =>
      withSession(command, async (session) => {
        const input = {
          ...parseSingleModelFlags(flags),
          ...(await parsePromptFlags(session, path, flags)),
          sampleSize: flags.sampleSize,
        };
        await completeRun(session, await session.engine.call('measure.createAudit', input), flags);
      }),
    );

  addModelFlags(program.command('place'))
    .description("place a model on the bank's scale with an adaptive test, and add it to the bank's models")
    .option('--questions <count>', 'questions to ask (default: 60)', parseNumberFlag)
    .option('--source <name>', 'the source to save its outcomes to', 'placement')
    .option('--no-save', 'leave the bank as it is')
    .action((flags: ModelFlags & { questions?: number; source: string; save: boolean }, command: Command) =>
      withSession(command, async (session) => {
        const run = await session.engine.call('measure.createPlacement', {
          ...parseSingleModelFlags(flags),
          questions: flags.questions,
        });
        await completeRun(session, run, { source: flags.save ? flags.source : undefined });
      }),
    );
}
