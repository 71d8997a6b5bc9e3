import { parseJsonLines } from '../pinned-formats.ts';
import { listPinnedFiles } from '../pins.ts';
import type { OodDataset } from './ood-dataset.ts';

interface Row {
  turns: string[];
}

const files = listPinnedFiles('lm-sys/FastChat');

/** The first turns of chats. */
export const mtBench: OodDataset = {
  name: 'mt-bench',
  title: 'MT-Bench',
  kind: 'domain shift',
  credits: [
    {
      title: 'MT-Bench, by Zheng et al. (LMSYS)',
      url: 'https://github.com/lm-sys/FastChat',
      licence: 'Apache-2.0',
    },
  ],
  files,
  read: async (readBytes) => parseJsonLines<Row>(await readBytes(files[0])).map(({ turns }) => turns[0]),
};
