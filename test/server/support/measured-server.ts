// A server that replies to each IPC message with `process.memoryUsage()`, measured after garbage collection.
import { setImmediate } from 'node:timers/promises';
import { openEngine } from '../../../src/engine/api/engine.ts';
import { startServer } from '../../../src/server/http.ts';

const server = await startServer(openEngine(), { port: 0 });

process.on('message', async () => {
  // Native tensors and streams are freed by finalizers, which run between collections.
  for (let round = 0; round < 4; round++) {
    globalThis.gc?.();
    await setImmediate();
  }
  process.send?.(process.memoryUsage());
});
process.on('disconnect', () => process.exit());
process.send?.(server.origin);
