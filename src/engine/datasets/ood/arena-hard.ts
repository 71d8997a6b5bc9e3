import { parseJsonLines } from '../pinned-formats.ts';
import { listPinnedFiles } from '../pins.ts';
import type { OodDataset } from './ood-dataset.ts';

interface Row {
  prompt: string;
}

const files = listPinnedFiles('lmarena/arena-hard-auto');

/** Real user requests, largely code and creative writing. */
export const arenaHard: OodDataset = {
  name: 'arena-hard',
  title: 'Arena-Hard',
  kind: 'domain shift',
  credits: [
    {
      title: 'Arena-Hard-Auto, by Li et al. (LMArena)',
      url: 'https://github.com/lmarena/arena-hard-auto',
      licence: 'Apache-2.0',
    },
  ],
  files,
  async read(readBytes) {
    const prompts: string[] = [];
    for (const file of files)
      prompts.push(...parseJsonLines<Row>(await readBytes(file)).map(({ prompt }) => prompt));
    return prompts;
  },
};
