import { basename, extname } from 'node:path';
import { TogmalError } from '../../shared/errors.ts';
import { TABLE_EXTENSIONS } from '../../shared/file-types.ts';

/** A kind of output. An output replaces only a file of its own kind, or an empty one. */
export interface FileKind {
  /** For error messages, with its article: "a ToGMAL backup". */
  description: string;
  /** `head` is the start of the existing file, one character per byte. */
  matches(head: string): boolean;
}

const SIGNATURES = {
  zip: 'PK\x03\x04',
  parquet: 'PAR1',
  png: '\x89PNG',
  pdf: '%PDF-',
  gzip: '\x1f\x8b',
  sqlite: 'SQLite format 3\0',
};

const isText = (head: string) => !Object.values(SIGNATURES).some((signature) => head.startsWith(signature));

const getFirstCharacter = (head: string) => /^(?:\xef\xbb\xbf)?\s*(.)/.exec(head)?.[1];

/** A JSON object that has all of `keys` near its start. */
export const defineJsonObjectKind = (description: string, keys: string[]): FileKind => ({
  description,
  matches: (head) => getFirstCharacter(head) === '{' && keys.every((key) => head.includes(`"${key}"`)),
});

/** Throws if `path` has the extension of a table or a database instead of `expected`. Any other name is accepted. */
export function assertExpectedExtension(path: string, expected: string): void {
  const extension = extname(path).slice(1).toLowerCase();
  if (extension === expected || ![...TABLE_EXTENSIONS, 'sqlite'].includes(extension)) return;
  throw new TogmalError(
    'invalid-input',
    `Cannot write ${basename(path)}: this output is not a .${extension} file. Give it a name that ends in .${expected}.`,
  );
}

/** The kind of a table or an image, by the extension of `path`. */
export function getFileKindByExtension(path: string): FileKind {
  const extension = extname(path).slice(1).toLowerCase();
  if (extension === 'json')
    return { description: 'a JSON array of rows', matches: (head) => getFirstCharacter(head) === '[' };
  const signature = Object.entries(SIGNATURES).find(([name]) => name === extension)?.[1];
  return {
    description: `a .${extension} file`,
    matches: signature === undefined ? isText : (head) => head.startsWith(signature),
  };
}
