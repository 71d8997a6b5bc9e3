import type { ReportProgress } from '../../../shared/progress.ts';
import type { BankAccess } from '../../bank/access.ts';
import { computeDigest } from '../../bank/digest.ts';
import { fetchPinnedFile } from '../../download/fetch-pinned.ts';
import { ENCODER } from '../../encoders/encoder-spec.ts';
import type { DownloadAccess } from '../access.ts';
import { OOD_DATASETS } from './index.ts';

export interface OodPrompts {
  prompts: string[];
  /** For each prompt, the index of its dataset in `OOD_DATASETS`. */
  set: number[];
  vectors: Float32Array;
}

const CACHE_KEY = 'outside-prompts';
const REVISION = computeDigest(
  [
    ENCODER.preprocessingVersion,
    ...OOD_DATASETS.flatMap(({ files }) => files.map(({ sha256 }) => sha256)),
  ].join(),
);

/** True if the OOD prompts are cached. Makes no network request. */
export const hasOodPrompts = async ({
  cache,
}: Pick<BankAccess & DownloadAccess, 'cache'>): Promise<boolean> =>
  (await cache.find(CACHE_KEY, REVISION)) !== null;

/** Loads the OOD prompts from the cache; downloads and embeds them on first use. */
export function loadOodPrompts(
  {
    cache,
    embeddings,
    mirror,
    paths,
  }: Pick<BankAccess & DownloadAccess, 'cache' | 'embeddings' | 'mirror' | 'paths'>,
  report: ReportProgress,
): Promise<OodPrompts> {
  return cache.getOrCompute(CACHE_KEY, REVISION, async () => {
    const promptsByDataset: string[][] = [];
    for (const { read } of OOD_DATASETS) {
      report({
        step: 'Downloading the outside prompts',
        done: promptsByDataset.length,
        total: OOD_DATASETS.length,
      });
      promptsByDataset.push(
        await read((file) => fetchPinnedFile(file, { mirror, cacheDir: paths.downloads })),
      );
    }
    const prompts = promptsByDataset.flat();
    const vectors = await embeddings.embedAll(prompts, (done) =>
      report({ step: 'Embedding the outside prompts', done, total: prompts.length }),
    );
    return {
      prompts,
      set: promptsByDataset.flatMap((datasetPrompts, datasetIndex) => datasetPrompts.map(() => datasetIndex)),
      vectors,
    };
  });
}
