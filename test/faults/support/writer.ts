// Runs one write workload (`kind`) in this process, not in a child process, so that SIGKILL interrupts the writer
// itself.
import { join } from 'node:path';
import { DEFAULT_PARAMETERS } from '../../../src/core/scoring/parameters.ts';
import { operations } from '../../../src/engine/api/operations.ts';
import { fetchBank } from '../../../src/engine/datasets/sync/build-bank.ts';
import { Context } from '../../../src/engine/features/context.ts';
import { acquireWriteLock } from '../../../src/engine/storage/writer-lock.ts';
import { TINY_SOURCES } from '../../support/tiny-sources.ts';

const [kind, home, filesDirectory] = process.argv.slice(2);
const context = new Context({ home, mirror: filesDirectory }, () => undefined, new Map());
const reportProgress = () => undefined;
const runOperation = (name, input) =>
  operations[name].run(context, operations[name].input.parse(input), reportProgress);

const runWorkload = {
  fetch: () => fetchBank(context, TINY_SOURCES, reportProgress),
  import: () =>
    runOperation('import.run', { files: [context.files.add(join(filesDirectory, 'results.csv'))] }),
  refit: () => runOperation('bank.refit', {}),
  async saving() {
    for (let round = 1; round <= 50; round++) {
      const parameters = { ...DEFAULT_PARAMETERS, k: round };
      await runOperation('presets.save', {
        name: 'Mine',
        parameters,
        domains: { math: parameters },
        replace: true,
      });
      await runOperation('suites.create', {
        name: `Suite ${round}`,
        cases: Array.from({ length: 40 }, (_, index) => ({ prompt: `Case ${index}` })),
      });
      process.send(round);
    }
  },
}[kind];

const releaseWriteLock =
  kind === 'import' ? await acquireWriteLock(context.paths.bank, reportProgress) : undefined;
if (kind === 'fetch' || kind === 'import') await context.embeddings.load();
process.send(0);
await runWorkload();
await context.close();
releaseWriteLock?.();
process.disconnect();
