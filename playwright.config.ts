import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'test/e2e',
  // Each test runs the real engine, whose jobs use every core.
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  // CI has the full bank on Linux only.
  globalSetup:
    process.env.CI && process.platform === 'linux'
      ? `${import.meta.dirname}/test/support/require-public-data.ts`
      : undefined,
  reporter: 'list',
});
