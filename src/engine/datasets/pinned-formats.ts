// A pinned file's checksum guarantees its layout, so these parsers do not validate it. User files go through the
// table readers.
import { posix } from 'node:path';
import type { PinnedFile } from '../download/checksum.ts';

/** The base name of `file`, without `suffix`. */
export const getPinnedBaseName = (file: PinnedFile, suffix: string): string =>
  posix.basename(file.path, suffix);

export const parseJson = <Document>(bytes: Buffer) => JSON.parse(bytes.toString()) as Document;

export function parseJsonLines<Row>(bytes: Buffer): Row[] {
  const lines = bytes.toString().trim().split('\n');
  return lines.map((line) => JSON.parse(line) as Row);
}

/** Records keyed by the header's names, or by `columns` if the file has no header. */
export async function parseCsv(bytes: Buffer, columns?: string[]): Promise<Record<string, string>[]> {
  const { parse } = await import('csv-parse/sync');
  return parse<Record<string, string>>(bytes, { columns: columns ?? true, bom: true });
}
