import { createHash } from 'node:crypto';

export interface Checksum {
  sha256: string;
  bytes: number;
}

export function matchesChecksum(content: Buffer, { sha256, bytes }: Checksum): boolean {
  return content.length === bytes && createHash('sha256').update(content).digest('hex') === sha256;
}

/** A file at a fixed commit: `path` is `<owner>/<repo>/<commit>/<path>`. */
export interface PinnedFile {
  path: string;
  sha256: string;
  bytes: number;
}
