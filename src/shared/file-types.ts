/** Extensions of the files that the engine reads and writes, for validation and for file dialog filters. */
export const TABLE_EXTENSIONS = ['csv', 'tsv', 'json', 'jsonl', 'ndjson', 'xlsx', 'parquet', 'txt'] as const;
export const IMPORT_EXTENSIONS = [...TABLE_EXTENSIONS.filter((extension) => extension !== 'txt'), 'eval'];
export const EXPORT_EXTENSIONS = ['csv', 'tsv', 'json', 'jsonl', 'parquet'] as const;
