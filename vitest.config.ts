import { defineConfig } from 'vitest/config';

/** Load tests, fault injection, tests of CPU time, and the files that start the most processes. */
const LONG_TEST_FILES = [
  'test/cli/files.test.ts',
  'test/engine/{backup,erasure,fetch,measure}.test.ts',
  'test/faults/*.test.ts',
  'test/formats/output-keys.test.ts',
  'test/server/{load,long-prompts}.test.ts',
];
const BANK_TEST_FILES = ['test/bank/*.test.ts'];

export const sharedOptions = {
  globalSetup: ['test/support/download-model.ts', 'test/support/warm-compile-cache.ts'],
  // Tests run the real model and real processes, on machines with as few as two cores.
  testTimeout: 180_000,
  hookTimeout: 180_000,
};

const { globalSetup, ...timeouts } = sharedOptions;

/** The default `maxWorkers` leaves one core idle. */
const parallelOptions = { ...timeouts, maxWorkers: '100%' };

export default defineConfig({
  test: {
    globalSetup,
    projects: [
      {
        extends: false,
        test: {
          ...parallelOptions,
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: [...LONG_TEST_FILES, ...BANK_TEST_FILES],
        },
      },
      { extends: false, test: { ...parallelOptions, name: 'long', include: LONG_TEST_FILES } },
      {
        extends: false,
        test: {
          ...timeouts,
          name: 'bank',
          include: BANK_TEST_FILES,
          globalSetup: 'test/support/require-public-data.ts',
          // Each file copies the full bank, and cross-validation uses every core.
          fileParallelism: false,
        },
      },
    ],
  },
});
