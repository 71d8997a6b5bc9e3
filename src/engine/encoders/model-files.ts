import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { getErrorMessage, TogmalError } from '../../shared/errors.ts';
import { RESOURCES_DIRECTORY } from '../runtime/paths.ts';
import { replaceFileAtomically } from '../storage/replace-file.ts';

export const MODEL_NAME = 'Xenova/all-MiniLM-L6-v2';

const MODEL_REVISION = '751bff37182d3f1213fa05d7196b954e230abad9';

function getModelFileUrl(path: string): string {
  const endpoint = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
  return `${endpoint}/${MODEL_NAME}/resolve/${MODEL_REVISION}/${path}`;
}

/** Pinned by checksum: stored vectors are comparable only with vectors computed from exactly these files. */
export const MODEL_FILES = [
  {
    path: 'config.json',
    bytes: 650,
    sha256: '7135149f7cffa1a573466c6e4d8423ed73b62fd2332c575bf738a0d033f70df7',
  },
  {
    path: 'tokenizer_config.json',
    bytes: 366,
    sha256: '9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3',
  },
  {
    path: 'tokenizer.json',
    bytes: 711_661,
    sha256: 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0',
  },
  {
    path: 'onnx/model_quantized.onnx',
    bytes: 22_972_370,
    sha256: 'afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1',
  },
];

type ModelFile = (typeof MODEL_FILES)[number];

export type OnModelBytes = (done: number, total: number) => void;

/**
 * Returns a directory that contains the verified model: the packaged one, or `cacheDirectory`. Missing files are
 * downloaded. Corrupt files are downloaded only with `repair`, because the user expects no network traffic once
 * the model is installed.
 */
export async function ensureModelFiles(
  cacheDirectory: string,
  onBytes: OnModelBytes,
  repair = false,
): Promise<string> {
  const packagedDirectory = join(RESOURCES_DIRECTORY, 'model');
  if (existsSync(packagedDirectory) && (await findInvalidFiles(packagedDirectory)).length === 0)
    return packagedDirectory;

  const invalidFiles = await findInvalidFiles(cacheDirectory);
  const corruptPath = existsSync(packagedDirectory)
    ? invalidFiles.length > 0 && packagedDirectory
    : invalidFiles.map((file) => join(cacheDirectory, file.path)).find(existsSync);
  if (corruptPath && !repair) {
    throw new TogmalError(
      'model-unavailable',
      `The embedding model is damaged (${corruptPath}). Download it again with Retry in the app, or "togmal model download".`,
    );
  }
  if (invalidFiles.length > 0) await downloadFiles(invalidFiles, cacheDirectory, onBytes);
  return cacheDirectory;
}

/** Copies the model from `directory` to `cacheDirectory`, so that the source may be on removable media. */
export async function copyModel(directory: string, cacheDirectory: string): Promise<void> {
  const invalidFiles = await findInvalidFiles(directory);
  if (invalidFiles.length > 0) {
    throw new TogmalError(
      'model-unavailable',
      `The directory ${directory} does not contain the ${MODEL_NAME} model. Missing or damaged: ${invalidFiles.map((file) => file.path).join(', ')}.`,
    );
  }
  for (const file of MODEL_FILES)
    await writeModelFile(join(cacheDirectory, file.path), await readFile(join(directory, file.path)));
}

async function writeModelFile(path: string, bytes: Buffer): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await replaceFileAtomically(path, (temporaryPath) => writeFile(temporaryPath, bytes));
}

async function findInvalidFiles(directory: string): Promise<ModelFile[]> {
  const contents = await Promise.all(
    MODEL_FILES.map((file) => readFile(join(directory, file.path)).catch(() => '')),
  );
  return MODEL_FILES.filter((file, index) => hash('sha256', contents[index]) !== file.sha256);
}

async function downloadFiles(files: ModelFile[], directory: string, onBytes: OnModelBytes): Promise<void> {
  const { downloadFile } = await import('../download/download.ts');
  const total = files.reduce((sum, file) => sum + file.bytes, 0);
  let completedBytes = 0;
  for (const file of files) {
    const bytes = await downloadFile(getModelFileUrl(file.path), {
      ...file,
      rateLimitDirectory: directory,
      onBytes: (receivedBytes) => onBytes(completedBytes + receivedBytes, total),
    }).catch((cause: unknown) => {
      throw new TogmalError(
        'model-unavailable',
        `The embedding model (24 MB, needed once) could not be downloaded. ${getErrorMessage(cause)} Check the connection and try again, or choose a directory that contains it, in Settings or with "togmal model use DIRECTORY".`,
        { cause },
      );
    });
    await writeModelFile(join(directory, file.path), bytes);
    completedBytes += file.bytes;
  }
}
