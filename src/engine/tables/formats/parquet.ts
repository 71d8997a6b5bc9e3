import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { resolveEntryPath } from '../../runtime/runtime-entry.ts';
import { createCorruptFileHandler } from '../read-errors.ts';
import type { RowSource } from '../table.ts';
import { openParquet } from './parquet-rows.ts';

/**
 * Decode timeout: `baseMs` + `msPerByte` × uncompressed bytes + `msPerValue` × values. Many times the decode
 * time of a valid file, even under load.
 */
const DECODE_TIMEOUT = { baseMs: 5_000, msPerByte: 0.002, msPerValue: 0.02 };

/**
 * One corrupt byte can put hyparquet in an infinite loop, so the file is first decoded in a worker that is
 * terminated after `timeoutMs`.
 */
async function verifyDecodable(path: string, timeoutMs: number): Promise<void> {
  const worker = new Worker(resolveEntryPath('tables/formats/parquet-trial'), { workerData: path });
  let timer: NodeJS.Timeout | undefined;
  worker.once('message', () => (timer = setTimeout(() => void worker.terminate(), timeoutMs)));
  try {
    const [exitCode] = (await once(worker, 'exit')) as [number];
    if (exitCode !== 0) throw new Error('decoding timed out');
  } finally {
    clearTimeout(timer);
  }
}

async function openVerifiedParquet(path: string): Promise<RowSource> {
  const { uncompressedBytes, valueCount, ...source } = await openParquet(path);
  await verifyDecodable(
    path,
    DECODE_TIMEOUT.baseMs +
      DECODE_TIMEOUT.msPerByte * uncompressedBytes +
      DECODE_TIMEOUT.msPerValue * valueCount,
  );
  return source;
}

export const openRowSource = (path: string): Promise<RowSource> =>
  openVerifiedParquet(path).catch(createCorruptFileHandler('a Parquet file'));
