import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { truncateSync } from 'node:fs';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { countTotals, TOTALS } from '../../src/engine/bank/totals.ts';
import { Context } from '../../src/engine/features/context.ts';
import { MAX_QUESTIONS, planImport } from '../../src/engine/features/importing/store/plan-import.ts';
import { CLI, runCli } from '../support/engine.ts';
import { createTempFile, createTempDirectory } from '../support/files.ts';

const MEMORY_CAP = { NODE_OPTIONS: '--max-old-space-size=96' };

it('refuses an infinite prompt stream under a memory cap', async () => {
  const child = spawn(process.execPath, [CLI, 'score', '-'], {
    env: { ...process.env, ...MEMORY_CAP, TOGMAL_HOME: createTempDirectory() },
  });
  const infiniteStream = new Readable({ read: () => void infiniteStream.push('word '.repeat(10_000)) });
  infiniteStream.pipe(child.stdin).on('error', () => infiniteStream.destroy());
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  expect([code, stderr]).toEqual([2, expect.stringContaining('limit of 200,000 characters')]);
});

it.each(['huge.csv', 'huge.json', 'huge.xlsx', 'huge.eval', 'huge.parquet'])(
  'refuses a %s of 5 GB under a memory cap',
  async (name) => {
    const path = createTempFile(name, '');
    truncateSync(path, 5e9);
    expect(await runCli(createTempDirectory(), ['bank', 'import', path], { env: MEMORY_CAP })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('over the limit of'),
    });
  },
);

it('refuses an import that would take the bank past its limit, before embedding anything', async () => {
  const context = new Context({ home: createTempDirectory() }, () => undefined);
  TOTALS.write(context.bank, { ...countTotals(context.bank), questions: MAX_QUESTIONS - 1 }, 'nearly full');
  const rows = ['One?', 'Two?'].map((prompt) => ({ prompt, successRate: 1 }));
  expect(planImport(context.bank, 'mine', rows.slice(1)).counts.newQuestions).toBe(1);
  expect(() => planImport(context.bank, 'mine', rows)).toThrow(
    '800,001 questions, over its limit of 800,000',
  );
  await context.close();
});
