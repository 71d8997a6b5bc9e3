// Runs a command against real model servers: `node scripts/with-model-servers.ts COMMAND [ARGUMENTS]`.
// It installs Ollama and llama.cpp from conda-forge with micromamba, downloads SmolLM2-135M-Instruct, and starts
// both servers on free loopback ports. The command receives TOGMAL_TEST_OLLAMA_URL, TOGMAL_TEST_LLAMA_URL and
// TOGMAL_TEST_LLM (the model's name). Downloads are cached in TOGMAL_SERVER_CACHE, or the user's cache directory.
import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, openSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import envPaths from 'env-paths';

const MODEL_NAME = 'smollm2-135m';
const MODEL_URL = 'https://huggingface.co/HuggingFaceTB/SmolLM2-135M-Instruct/resolve/main';
const MODEL_FILES = [
  'config.json',
  'model.safetensors',
  'tokenizer.json',
  'tokenizer_config.json',
  'special_tokens_map.json',
];
const MODELFILE = `FROM .
TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
PARAMETER num_thread 1
`;
const START_TIMEOUT_MS = 120_000;

const cacheDirectory =
  process.env.TOGMAL_SERVER_CACHE || join(envPaths('togmal', { suffix: '' }).cache, 'model-servers');
const ollamaModelDirectory = join(cacheDirectory, 'models');
const children: ChildProcess[] = [];

function startProcess(command: string, args: string[], options: SpawnOptions): ChildProcess {
  const child = spawn(command, args, options);
  children.push(child);
  return child;
}

async function runToCompletion(command: string, args: string[], options: SpawnOptions = {}): Promise<void> {
  const [code] = await once(startProcess(command, args, { stdio: ['ignore', 2, 2], ...options }), 'exit');
  if (code !== 0) throw new Error(`${command} ${args.join(' ')} exited with code ${code}.`);
}

/** Runs `prepare` unless an earlier call completed it, so an interrupted step is repeated. */
async function prepareOnce(step: string, prepare: () => Promise<void>): Promise<void> {
  const marker = join(cacheDirectory, `${step}.done`);
  if (existsSync(marker)) return;
  await prepare();
  await writeFile(marker, '');
}

/** Each package has its own prefix, because both ship the ggml libraries. Returns the path of `executable`. */
async function installPackage(name: string, executable: string): Promise<string> {
  const prefix = join(cacheDirectory, name);
  await prepareOnce(name, async () => {
    await rm(prefix, { recursive: true, force: true });
    await runToCompletion('micromamba', [
      'create',
      '-qy',
      '-p',
      prefix,
      '-c',
      'conda-forge',
      `${name}=*=cpu*`,
    ]);
  });
  return join(prefix, 'bin', executable);
}

async function findFreePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

async function startServer(name: string, commandLine: string[], env: NodeJS.ProcessEnv, healthUrl: string) {
  const logPath = join(cacheDirectory, `${name}.log`);
  const log = openSync(logPath, 'w');
  const server = startProcess(commandLine[0], commandLine.slice(1), { env, stdio: ['ignore', log, log] });
  const deadline = Date.now() + START_TIMEOUT_MS;
  while (!(await fetch(healthUrl).catch(() => undefined))?.ok) {
    if (server.exitCode !== null || server.signalCode !== null || Date.now() > deadline)
      throw new Error(`${name} did not start. Its log:\n${await readFile(logPath, 'utf8')}`);
    await sleep(200);
  }
}

/** Converts the safetensors weights to GGUF with `ollama create`. */
async function createModel(ollama: string, env: NodeJS.ProcessEnv): Promise<void> {
  const directory = join(cacheDirectory, 'weights');
  await mkdir(directory, { recursive: true });
  for (const file of MODEL_FILES) {
    const { ok, status, body } = await fetch(`${MODEL_URL}/${file}`);
    if (!ok || !body) throw new Error(`${MODEL_URL}/${file} returned HTTP ${status}.`);
    await writeFile(join(directory, file), body);
  }
  await writeFile(join(directory, 'Modelfile'), MODELFILE);
  await runToCompletion(ollama, ['create', MODEL_NAME], { cwd: directory, env, stdio: 'ignore' });
  await rm(directory, { recursive: true });
}

async function findGgufPath(): Promise<string> {
  const manifest = join(ollamaModelDirectory, 'manifests/registry.ollama.ai/library', MODEL_NAME, 'latest');
  const { layers } = JSON.parse(await readFile(manifest, 'utf8')) as {
    layers: { mediaType: string; digest: string }[];
  };
  const [{ digest }] = layers.filter(({ mediaType }) => mediaType.endsWith('.model'));
  return join(ollamaModelDirectory, 'blobs', digest.replace(':', '-'));
}

async function startServers(): Promise<NodeJS.ProcessEnv> {
  await mkdir(cacheDirectory, { recursive: true });
  const ollama = await installPackage('ollama', 'ollama');
  const llamaServer = await installPackage('llama.cpp', 'llama-server');

  const ollamaUrl = `http://127.0.0.1:${await findFreePort()}`;
  const env = {
    ...process.env,
    // Ollama writes a key pair to the home directory.
    HOME: cacheDirectory,
    OLLAMA_HOST: ollamaUrl,
    OLLAMA_MODELS: ollamaModelDirectory,
    OLLAMA_NO_CLOUD: '1',
  };
  await startServer('ollama', [ollama, 'serve'], env, `${ollamaUrl}/api/version`);
  await prepareOnce(MODEL_NAME, () => createModel(ollama, env));

  const port = String(await findFreePort());
  const llamaUrl = `http://127.0.0.1:${port}`;
  const flags = [
    '--host',
    '127.0.0.1',
    '--port',
    port,
    '--ctx-size',
    '2048',
    '--parallel',
    '1',
    '--threads',
    '1',
  ];
  await startServer(
    'llama-server',
    [llamaServer, '--model', await findGgufPath(), '--alias', MODEL_NAME, ...flags],
    env,
    `${llamaUrl}/health`,
  );
  return { TOGMAL_TEST_OLLAMA_URL: ollamaUrl, TOGMAL_TEST_LLAMA_URL: llamaUrl, TOGMAL_TEST_LLM: MODEL_NAME };
}

function stopProcesses(): void {
  for (const child of children) child.kill();
}

const [command, ...args] = process.argv.slice(2);
if (command === undefined) throw new Error('Usage: node scripts/with-model-servers.ts COMMAND [ARGUMENTS]');
process.on('exit', stopProcesses);
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));
try {
  const env = { ...process.env, ...(await startServers()) };
  const [code] = await once(startProcess(command, args, { env, stdio: 'inherit' }), 'exit');
  process.exitCode = (code as number | null) ?? 1;
} finally {
  stopProcesses();
}
