import { parseJson } from '../pinned-formats.ts';
import { listPinnedFiles } from '../pins.ts';
import type { OodDataset } from './ood-dataset.ts';

interface Benchmark {
  examples: { input: string }[];
}

const files = listPinnedFiles('google-deepmind/bbeh');

/** Long reasoning problems from 2025. */
export const bbeh: OodDataset = {
  name: 'bbeh',
  title: 'BIG-Bench Extra Hard (mini)',
  kind: 'newer benchmarks',
  credits: [
    {
      title: 'BIG-Bench Extra Hard, by Kazemi et al. (Google DeepMind)',
      url: 'https://github.com/google-deepmind/bbeh',
      licence: 'Apache-2.0 (software), CC-BY-4.0 (other material)',
    },
  ],
  files,
  read: async (readBytes) =>
    parseJson<Benchmark>(await readBytes(files[0])).examples.map(({ input }) => input),
};
