export { assertNotAppFile, assertNotInput, isSameFile } from '../runtime/output-paths.ts';
export { writeRenderedFile } from '../storage/output-file.ts';
export { checkWritable } from '../tables/write-table.ts';
