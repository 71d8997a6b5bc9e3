import { openTable } from '../../src/engine/tables/open-table.ts';

export const readCells = async (path: string) =>
  (await Array.fromAsync((await openTable(path)).rows())).map(({ cells }) => cells);
