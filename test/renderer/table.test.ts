import { expect, it } from 'vitest';
import { sortRows } from '../../src/renderer/components/table.ts';

const columns = [{ key: 'self', label: 'Self', value: (row) => row }];
const sortValues = (rows, descending) => sortRows(rows, columns, { key: 'self', descending });

it('puts missing values last in both directions', () => {
  expect(sortValues([2, null, -1, 10], false)).toEqual([-1, 2, 10, null]);
  expect(sortValues([2, null, -1, 10], true)).toEqual([10, 2, -1, null]);
});

it('sorts numbers within names by their value', () => {
  expect(sortValues(['llama-70b', 'llama-8b', 'Gemma'], false)).toEqual(['Gemma', 'llama-8b', 'llama-70b']);
});
