import { openAsBlob } from 'node:fs';
import { parquetMetadataAsync, parquetReadObjects, parquetSchema } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { type Cells, toCell } from '../cell.ts';
import { checkLimit } from '../limits.ts';
import type { RowSource } from '../table.ts';

/** The columns in which pandas stores a DataFrame's index; they are not user data. */
const PANDAS_INDEX = /^__index_level_\d+__$/;

/** Reads one row group at a time. `uncompressedBytes` and `valueCount` come from the file's metadata. */
export async function openParquet(
  path: string,
): Promise<RowSource & { uncompressedBytes: number; valueCount: number }> {
  // A blob clamps out-of-range reads. hyparquet prefetches without awaiting, so a failed read would crash the
  // process with an unhandled rejection.
  const blob = await openAsBlob(path);
  const file = {
    byteLength: blob.size,
    slice: (start: number, end?: number) => blob.slice(start || 0, end ?? blob.size).arrayBuffer(),
  };
  const metadata = await parquetMetadataAsync(file);
  const groups = metadata.row_groups;
  const rowCount = groups.reduce((sum, group) => sum + Math.abs(Number(group.num_rows)), 0);
  checkLimit('rows', rowCount);
  for (const group of groups) checkLimit('inMemoryBytes', Number(group.total_byte_size), 'a row group');
  const names = parquetSchema(metadata).children.map(({ element }) => element.name);
  const columns = names.filter((name) => !PANDAS_INDEX.test(name));
  checkLimit('columns', columns.length);
  return {
    columns,
    valueCount: rowCount * columns.length,
    uncompressedBytes: groups.reduce((sum, group) => sum + Number(group.total_byte_size), 0),
    async *rows() {
      let rowNumber = 0;
      for (const group of groups) {
        const range = { rowStart: rowNumber, rowEnd: rowNumber + Number(group.num_rows) };
        for (const row of await parquetReadObjects({ file, metadata, columns, compressors, ...range })) {
          yield { number: ++rowNumber, cells: toCell(row) as Cells };
        }
      }
    },
  };
}
