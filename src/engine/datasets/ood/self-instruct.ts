import { parseJsonLines } from '../pinned-formats.ts';
import { listPinnedFiles } from '../pins.ts';
import type { OodDataset } from './ood-dataset.ts';

interface Row {
  instruction: string;
  instances: { input: string }[];
}

const files = listPinnedFiles('yizhongw/self-instruct');

/** Everyday tasks. */
export const selfInstruct: OodDataset = {
  name: 'self-instruct',
  title: 'Self-Instruct',
  kind: 'domain shift',
  credits: [
    {
      title: 'User-oriented instructions of Self-Instruct, by Wang et al.',
      url: 'https://github.com/yizhongw/self-instruct',
      licence: 'Apache-2.0',
    },
  ],
  files,
  read: async (readBytes) =>
    parseJsonLines<Row>(await readBytes(files[0])).map(({ instruction, instances }) =>
      `${instruction}\n${instances[0].input}`.trim(),
    ),
};
