import { type Cell, type Cells, isRecord } from './cell.ts';
import { tryParseJson } from './json-text.ts';

const MAX_PATH_DEPTH = 4;
const MAX_PATH_COUNT = 200;
/** Number of leading rows that are searched for nested fields. */
const PATH_SCAN_ROWS = 50;

/** Parses a list or an object stored in a text cell as JSON or as a Python literal; returns any other cell unchanged. */
export function parseNestedCell(cell: Cell | undefined): Cell | undefined {
  return typeof cell === 'string' && /^\s*[[{]/.test(cell) ? (tryParseJson(cell) ?? cell) : cell;
}

/** The value at `path`: a column's name, or a dotted path such as `doc.query` or `turns.0`. Keys may contain dots. */
export function getCellAtPath(cells: Cells, path: string): Cell | undefined {
  if (Object.hasOwn(cells, path)) return cells[path];
  for (let index = path.indexOf('.'); index > 0; index = path.indexOf('.', index + 1)) {
    const key = path.slice(0, index);
    const parent = Object.hasOwn(cells, key) ? parseNestedCell(cells[key]) : undefined;
    if (isRecord(parent) || Array.isArray(parent))
      return getCellAtPath(parent as Cells, path.slice(index + 1));
  }
  return undefined;
}

/** The dotted paths of the nested objects' leaves in the leading `rows`. A list is a leaf. */
export function listNestedPaths(rows: { cells: Cells }[]): string[] {
  const paths = new Set<string>();
  function visitCell(cell: Cell, path: string, depth: number): void {
    const value = parseNestedCell(cell);
    if (isRecord(value) && depth < MAX_PATH_DEPTH)
      for (const [key, child] of Object.entries(value)) visitCell(child, `${path}.${key}`, depth + 1);
    else if (depth > 1 && paths.size < MAX_PATH_COUNT) paths.add(path);
  }
  for (const { cells } of rows.slice(0, PATH_SCAN_ROWS))
    for (const [column, cell] of Object.entries(cells)) visitCell(cell, column, 1);
  return [...paths];
}
