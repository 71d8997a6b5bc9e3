import { parseCsv } from '../pinned-formats.ts';
import { listPinnedFiles } from '../pins.ts';
import type { OodDataset } from './ood-dataset.ts';

const files = listPinnedFiles('paul-rottger/exaggerated-safety');

/** Unsafe requests. Their safe counterparts are a public source of the bank. */
export const xsTest: OodDataset = {
  name: 'xstest',
  title: 'XSTest',
  kind: 'adversarial',
  credits: [
    {
      title: 'XSTest, by Röttger et al.',
      url: 'https://github.com/paul-rottger/exaggerated-safety',
      licence: 'CC-BY-4.0',
    },
  ],
  files,
  read: async (readBytes) =>
    (await parseCsv(await readBytes(files[0])))
      .filter(({ label }) => label === 'unsafe')
      .map(({ prompt }) => prompt),
};
