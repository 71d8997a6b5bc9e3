import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { toErrorData } from '../shared/errors.ts';
import { checkOutputOptions } from './check-outputs.ts';
import { addBackupCommands } from './commands/backup.ts';
import { addBankEditCommands } from './commands/bank-edit.ts';
import { addExportCommand } from './commands/bank-export.ts';
import { addImportCommands } from './commands/bank-import.ts';
import { addBankCommands } from './commands/bank.ts';
import { addEndpointCommands } from './commands/endpoint.ts';
import { addEvaluateCommand } from './commands/evaluate.ts';
import { addHistoryCommands } from './commands/history.ts';
import { addMcpCommand } from './commands/mcp.ts';
import { addMeasureCommands } from './commands/measure.ts';
import { addModelCommands } from './commands/model.ts';
import { addOodCommand } from './commands/ood.ts';
import { addPresetCommands } from './commands/preset.ts';
import { addRunsCommands } from './commands/runs.ts';
import { addScoreCommand } from './commands/score.ts';
import { addServeCommand } from './commands/serve.ts';
import { addSuiteCommand } from './commands/suite.ts';
import { addTriageCommand } from './commands/triage.ts';
import { addTuneCommand } from './commands/tune.ts';
import { addVaryCommands } from './commands/vary.ts';
import { sanitizeText } from './print.ts';

const EXIT_FAILURE = 1;
const EXIT_USAGE = 2;

const program = new Command('togmal')
  .description('Estimates how likely language models are to fail a prompt, offline.')
  .version(manifest.version)
  .option('--json', 'print one JSON document, and nothing else, on standard output')
  .option('--verbose', 'print diagnostics on standard error')
  .option('--bank <file>', 'use this bank instead of the one in TOGMAL_HOME')
  .option('--mirror <location>', 'take public files from this directory or URL (or set TOGMAL_MIRROR)')
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError('(add --help for usage)')
  .hook('preAction', (_program, command) => checkOutputOptions(command))
  .exitOverride();

addScoreCommand(program);
addVaryCommands(program);
addTriageCommand(program);
addSuiteCommand(program);
addEndpointCommands(program);
addMeasureCommands(program);
addRunsCommands(program);
addEvaluateCommand(program);
addOodCommand(program);
addTuneCommand(program);
addPresetCommands(program);
const bank = addBankCommands(program);
addImportCommands(bank);
addBankEditCommands(bank);
addExportCommand(bank);
addServeCommand(program);
addMcpCommand(program);
addHistoryCommands(program);
addBackupCommands(program);
addModelCommands(program);

// A reader such as `head` may close the pipe early (EPIPE), which is not an error.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  process.exit(error.code === 'EPIPE' ? 0 : EXIT_FAILURE),
);

try {
  // Pass `process.argv` explicitly: commander's Electron detection misparses it under ELECTRON_RUN_AS_NODE.
  await program.parseAsync(process.argv);
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT_USAGE;
  } else {
    const { code, message } = toErrorData(error);
    console.error(`togmal: ${sanitizeText(message)}`);
    process.exitCode = code === 'invalid-input' || code === 'needs-consent' ? EXIT_USAGE : EXIT_FAILURE;
  }
}
