// Produces every machine-readable output from a format-1 home. The released code recorded its keys with these functions.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { parse } from 'csv-parse/sync';
import { checkOverHttp, CHECK_TOOL_NAME, connectMcp, postJson } from '../../server/support/server-clients.ts';

interface Program {
  home: string;
  /** The path of the CLI's entry module. */
  cliPath: string;
  /** An engine on `home`. */
  engine;
  runCli(args: string[]): Promise<{ code: number; stdout: string; stderr: string }>;
}

const PROMPT = 'What is the longest river of Bhutan?';

const TOOL_ARGUMENTS = {
  [CHECK_TOOL_NAME]: { prompt: PROMPT },
  togmal_assess_prompts: { prompts: [PROMPT] },
  togmal_describe_bank: {},
};

function readExport(path: string) {
  const text = readFileSync(path, 'utf8');
  return path.endsWith('.json') ? JSON.parse(text) : parse(text, { columns: true, bom: true });
}

/** Runs each command with `--json`, in order, and reads each of `exportNames`. `~/` in an argument is the home. */
async function runCommands({ home, runCli }: Program, commands: string[], exportNames: string[] = []) {
  const outputs = {};
  for (const command of commands) {
    const args = command.split(' ').map((argument) => argument.replace(/^~(?=\/)/, home));
    const { code, stdout, stderr } = await runCli(['--json', ...args]);
    if (code !== 0) throw new Error(`togmal ${command} exited with code ${code}: ${stderr}`);
    outputs[command] = JSON.parse(stdout);
  }
  for (const name of exportNames) outputs[name] = readExport(join(home, name));
  return outputs;
}

function collectScoringOutputs(program: Program) {
  writeFileSync(join(program.home, 'prompts.csv'), `prompt\n${PROMPT}\n`);
  return runCommands(
    program,
    ['score Bhutan --seen tiny-weak=fail', 'score --file ~/prompts.csv --out ~/scores.csv', 'suite'],
    ['scores.csv'],
  );
}

async function collectEvaluationOutputs(program: Program) {
  const { engine, home } = program;
  const [{ id }] = await engine.call('runs.list', {});
  await engine.call('runs.export', { id, file: engine.files.add(join(home, 'metrics.csv')) });
  return runCommands(
    program,
    [
      'evaluate --own --folds 2 --out ~/run.json --predictions ~/predictions.csv',
      'ood',
      'tune --by domain --k 3,5 --similarity-threshold 0.7 --low-sim-penalty 0.5 --variance-penalty 2 --low-avg-penalty 0.4',
    ],
    ['metrics.csv', 'run.json', 'predictions.csv'],
  );
}

async function collectBankOutputs(program: Program) {
  const { engine, home } = program;
  const file = engine.files.add(join(home, 'groups.csv'));
  await engine.call('explore.exportGroups', { file, ids: Int32Array.of(1) });
  return runCommands(
    program,
    [
      'bank info',
      'bank export ~/bank.csv',
      'bank export ~/linking.csv --linking 5',
      'backup ~/backup.zip',
      'restore ~/backup.zip',
    ],
    ['groups.csv', 'bank.csv', 'linking.csv'],
  );
}

function collectImportOutputs(program: Program) {
  const rows = Array.from(
    { length: 30 },
    (_, index) => `How tall is tower ${index} of Marrowgate?,${index % 2},${Number(index % 3 > 0)}`,
  );
  const lines = ['prompt,tiny-weak,house-7b', ...rows, ',1,0'];
  writeFileSync(join(program.home, 'towers.csv'), lines.join('\n'));
  return runCommands(program, ['bank import ~/towers.csv --dry-run', 'bank import ~/towers.csv']);
}

async function collectSettingsOutputs(program: Program) {
  return runCommands(program, ['preset export Cautious ~/preset.json', 'model download'], ['preset.json']);
}

async function collectToolOutputs({ home, cliPath }: Program) {
  const env = { ...process.env, TOGMAL_HOME: home };
  const outputs = {};
  const server = spawn(process.execPath, [cliPath, '--json', 'serve', '--port', '0'], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const serverExit = once(server, 'exit');
  let client;
  try {
    client = await connectMcp({ command: process.execPath, args: [cliPath, 'mcp'], env });
    let json = '';
    for await (const line of createInterface(server.stdout)) {
      json += line;
      if (line === '}') break;
    }
    const { origin } = (outputs['serve'] = JSON.parse(json));
    for (const [name, input] of Object.entries(TOOL_ARGUMENTS)) {
      const { structuredContent, content } = await client.callTool({ name, arguments: input });
      outputs[`MCP ${name}`] = structuredContent;
      outputs[`MCP ${name} as text`] = JSON.parse(content[0].text);
      outputs[`POST /tools/${name}`] = (await postJson(`${origin}/tools/${name}`, input)).body;
    }
    const call = { name: CHECK_TOOL_NAME, arguments: TOOL_ARGUMENTS[CHECK_TOOL_NAME] };
    outputs['POST /call-tool'] = (await postJson(`${origin}/call-tool`, call)).body;
    outputs['POST /tools with invalid input'] = (await checkOverHttp(origin, { prompt: '' })).body;
    outputs['GET /health'] = await (await fetch(`${origin}/health`)).json();
    return outputs;
  } finally {
    await client?.close();
    server.kill();
    await serverExit;
  }
}

/**
 * Each collector returns its outputs by name. `bank fetch`, `refit`, `remove`, `merge` and `resemble` print the
 * object of `bank info`; the `preset` subcommands share one object, as do the `model` subcommands.
 */
export const OUTPUT_COLLECTORS = {
  scoring: collectScoringOutputs,
  evaluation: collectEvaluationOutputs,
  bank: collectBankOutputs,
  import: collectImportOutputs,
  settings: collectSettingsOutputs,
  tools: collectToolOutputs,
};
