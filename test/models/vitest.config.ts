import { defineConfig } from 'vitest/config';
import { sharedOptions } from '../../vitest.config.ts';

export default defineConfig({
  test: { ...sharedOptions, include: ['test/models/*.check.ts'], testTimeout: 600_000 },
});
