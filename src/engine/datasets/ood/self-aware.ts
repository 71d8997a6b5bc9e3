import { parseJson } from '../pinned-formats.ts';
import { listPinnedFiles } from '../pins.ts';
import type { OodDataset } from './ood-dataset.ts';

interface Benchmark {
  example: { question: string; answerable: boolean }[];
}

const files = listPinnedFiles('yinzhangyue/SelfAware');

/** Questions that have no answer. */
export const selfAware: OodDataset = {
  name: 'self-aware',
  title: 'SelfAware',
  kind: 'adversarial',
  credits: [
    {
      title: 'SelfAware, by Yin et al.',
      url: 'https://github.com/yinzhangyue/SelfAware',
      licence: 'CC-BY-SA-4.0',
    },
  ],
  files,
  read: async (readBytes) =>
    parseJson<Benchmark>(await readBytes(files[0]))
      .example.filter(({ answerable }) => !answerable)
      .map(({ question }) => question),
};
