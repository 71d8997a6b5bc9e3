import type { Embeddings } from '../encoders/embeddings.ts';
import type { VectorCache } from '../encoders/vector-cache.ts';
import type { Paths } from '../runtime/paths.ts';

/** What downloading and embedding public files needs. */
export interface DownloadAccess {
  /** A directory or URL that replaces the public files' host. */
  readonly mirror: string | undefined;
  readonly paths: Pick<Paths, 'downloads' | 'bankCache'>;
  readonly embeddings: Embeddings;
  readonly vectorCache: VectorCache;
}
