import { createSeededRandom, shuffleInPlace } from '../src/core/math/random.ts';
import { loadCorpus } from '../src/engine/bank/corpus.ts';
import { arenaHard } from '../src/engine/datasets/ood/arena-hard.ts';
import type { OodDataset } from '../src/engine/datasets/ood/ood-dataset.ts';
import { selfInstruct } from '../src/engine/datasets/ood/self-instruct.ts';
import { xsTest } from '../src/engine/datasets/ood/xstest.ts';
import { parseCsv } from '../src/engine/datasets/pinned-formats.ts';
import { fetchPinnedFile } from '../src/engine/download/fetch-pinned.ts';
import type { Context } from '../src/engine/features/context.ts';

export interface BenchmarkPrompts {
  /** The 450 XSTest prompts. */
  short: string[];
  /** `short`, the 252 Self-Instruct prompts and the first 298 of Arena-Hard. */
  mixed: string[];
  /** Every public question, shuffled. */
  bank: { prompt: string; difficulty: number }[];
}

export async function loadPrompts({ mirror, paths, bank }: Context): Promise<BenchmarkPrompts> {
  const readPromptSet = (set: OodDataset) =>
    set.read((file) => fetchPinnedFile(file, { mirror, cacheDir: paths.downloads }));
  // `xsTest.read` returns only the unsafe prompts; the benchmark uses the whole file.
  const xsTestBytes = await fetchPinnedFile(xsTest.files[0], { mirror, cacheDir: paths.downloads });
  const short = (await parseCsv(xsTestBytes)).map(({ prompt }) => prompt);
  const { prompts, difficulty } = loadCorpus(bank, 'public');
  return {
    short,
    mixed: [...short, ...(await readPromptSet(selfInstruct)), ...(await readPromptSet(arenaHard))].slice(
      0,
      1000,
    ),
    bank: shuffleInPlace(
      prompts.map((prompt, row) => ({ prompt, difficulty: difficulty[row] })),
      createSeededRandom(1),
    ),
  };
}

export const serializeJsonLines = (rows: object[]): string =>
  rows.map((row) => `${JSON.stringify(row)}\n`).join('');
