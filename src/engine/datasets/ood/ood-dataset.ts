import type { PinnedFile } from '../../download/checksum.ts';
import type { Credit, PinnedFileReader } from '../source.ts';

export type OodKind = 'adversarial' | 'domain shift' | 'newer benchmarks';

/** A public dataset of out-of-distribution (OOD) prompts. They have no outcomes. */
export interface OodDataset {
  name: string;
  title: string;
  kind: OodKind;
  credits: Credit[];
  files: PinnedFile[];
  read(readBytes: PinnedFileReader): Promise<string[]>;
}
