// hnswlib opens its index files with narrow `std::fstream` paths, and checks neither the open nor the writes.
import { open } from 'node:fs/promises';
import { basename, dirname } from 'node:path';

/** The header of `saveIndex` on 64-bit systems: its size, and the offsets of two uint64 fields. */
const HEADER = { bytes: 96, elementCountOffset: 16, elementBytesOffset: 24 };

export const isAsciiPath = (path: string): boolean => /^[ -~]*$/.test(path);

/**
 * Calls the synchronous `callback` with an ASCII path to the file `path`, whose base name must be ASCII. Windows
 * decodes a narrow path in the ANSI code page, so a non-ASCII directory becomes the working directory meanwhile.
 */
export function withAsciiPath(path: string, callback: (asciiPath: string) => void): void {
  if (isAsciiPath(path)) return callback(path);
  const workingDirectory = process.cwd();
  process.chdir(dirname(path));
  try {
    callback(basename(path));
  } finally {
    process.chdir(workingDirectory);
  }
}

/** Whether `path` is an index file of `rowCount` elements whose size is exactly what its length fields declare. */
export async function isCompleteHnswFile(path: string, rowCount: number): Promise<boolean> {
  const file = await open(path).catch(() => null);
  if (!file) return false;
  try {
    const { size } = await file.stat();
    const { buffer: header } = await file.read(Buffer.alloc(HEADER.bytes), 0, HEADER.bytes, 0);
    if (Number(header.readBigUInt64LE(HEADER.elementCountOffset)) !== rowCount) return false;
    // The base layer is followed by each element's upper-layer links, prefixed with their uint32 byte length.
    const linksOffset = HEADER.bytes + rowCount * Number(header.readBigUInt64LE(HEADER.elementBytesOffset));
    if (size < linksOffset) return false;
    const links = Buffer.alloc(size - linksOffset);
    await file.read(links, 0, links.length, linksOffset);
    let offset = 0;
    for (let row = 0; row < rowCount; row++) {
      if (offset + 4 > links.length) return false;
      offset += 4 + links.readUInt32LE(offset);
    }
    return offset === links.length;
  } finally {
    await file.close();
  }
}
