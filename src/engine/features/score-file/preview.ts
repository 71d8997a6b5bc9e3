import { TogmalError } from '../../../shared/errors.ts';
import { type PromptColumn, describePromptParts } from '../../tables/prompt-column.ts';
import type { Table } from '../../tables/table.ts';
import { type PromptFileOptions, openPromptFile } from '../importing/prompt-file.ts';

export interface PromptsPreview extends Pick<Table, 'name' | 'columns' | 'rowCount' | 'sheets' | 'notes'> {
  /** Null if no prompt column was detected and the user must select one. */
  column: string | null;
  optionColumns: string[];
  /** The first prompts, as they would be scored. */
  sample: string[];
}

export async function previewPrompts(path: string, options: PromptFileOptions): Promise<PromptsPreview> {
  const { table, getPromptColumn } = await openPromptFile(path, options);
  const { name, rowCount, sheets, notes } = table;
  const columns = [...table.columns, ...table.nestedColumns];
  let promptColumn: PromptColumn;
  try {
    promptColumn = getPromptColumn();
  } catch (error) {
    if (!(error instanceof TogmalError)) throw error;
    return { name, columns, rowCount, sheets, notes, column: null, optionColumns: [], sample: [] };
  }
  const sample = table.sample.slice(0, 8).map(({ cells }) => promptColumn.read(cells).slice(0, 2000));
  return {
    name,
    columns,
    rowCount,
    sheets,
    notes: [...notes, ...describePromptParts(promptColumn)],
    column: promptColumn.name,
    optionColumns: promptColumn.optionColumns,
    sample,
  };
}
