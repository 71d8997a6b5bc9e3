import { parentPort, workerData } from 'node:worker_threads';
import { openParquet } from './parquet-rows.ts';

const source = await openParquet(workerData as string);
parentPort?.postMessage('started');
for await (const row of source.rows()) void row;
