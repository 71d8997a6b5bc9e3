import { BlobReader, registerCodec, TextWriter, ZipReader } from '@zip.js/zip.js';
import { Decompress } from 'fzstd';
import { checkLimit } from './limits.ts';

export interface ArchiveEntry {
  /** Declared uncompressed size. Reading fails if the entry exceeds it. */
  bytes: number;
  text(): Promise<string>;
}

/** Inspect compresses its logs with Zstandard. */
class ZstandardStream extends TransformStream<Uint8Array, Uint8Array> {
  constructor() {
    const decompressor = new Decompress();
    let bytes = 0;
    super({
      start(output) {
        decompressor.ondata = (chunk) => {
          checkLimit('inMemoryBytes', (bytes += chunk.length), 'a file in it');
          output.enqueue(chunk.slice());
        };
      },
      transform: (chunk) => void decompressor.push(chunk),
      flush: () => void decompressor.push(new Uint8Array(), true),
    });
  }
}
registerCodec({ compressionMethod: 93, format: 'zstd', DecompressionStream: ZstandardStream });

/** The files in a zip archive, by name. */
export async function openArchive(zip: Blob): Promise<Map<string, ArchiveEntry>> {
  const reader = new ZipReader(new BlobReader(zip), { useWebWorkers: false, checkSignature: true });
  const files = new Map<string, ArchiveEntry>();
  let [entryCount, uncompressedBytes] = [0, 0];
  for await (const entry of reader.getEntriesGenerator()) {
    checkLimit('archiveEntries', ++entryCount);
    if (entry.directory) continue;
    checkLimit('inMemoryBytes', entry.uncompressedSize, `${entry.filename} in it`);
    checkLimit('archiveBytes', (uncompressedBytes += entry.uncompressedSize), 'unpacked, it');
    files.set(entry.filename, { bytes: entry.uncompressedSize, text: () => entry.getData(new TextWriter()) });
  }
  return files;
}
