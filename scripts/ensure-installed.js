// Runs before any dependency is installed, so it imports no package.
import '../bin/require-node.js';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));

function isInstalled([directory, { version, optional }]) {
  if (directory === '' || optional) return true;
  const manifest = `${directory}/package.json`;
  return existsSync(manifest) && JSON.parse(readFileSync(manifest, 'utf8')).version === version;
}

// npm passes --global on to the install that prepares a git dependency, which then ruins the outer one.
if (process.env._PACOTE_NO_PREPARE_ && process.env.npm_config_global) {
  console.error(
    'npm cannot install this globally from git. Run `npm pack <the git URL>`, and install that file.',
  );
  process.exit(1);
}

if (!Object.entries(packages).every(isInstalled)) {
  console.error('Installing the dependencies. This takes a minute or two, once.');
  const { status } = spawnSync(
    process.execPath,
    [
      process.env.npm_execpath,
      'ci',
      '--global=false',
      '--include=dev',
      '--no-audit',
      '--no-fund',
      '--loglevel=error',
    ],
    {
      stdio: ['ignore', process.stderr, process.stderr],
      // Otherwise ONNX Runtime downloads CUDA, which this app does not use.
      env: { ...process.env, ONNXRUNTIME_NODE_INSTALL: 'skip' },
    },
  );
  process.exit(status ?? 1);
}
