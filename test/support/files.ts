import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { TextReader, Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import { onTestFinished } from 'vitest';

/**
 * Creates a temporary directory containing `files` (relative path to content). It is removed when the test
 * finishes.
 */
export function createTempDirectory(files: Record<string, string | Uint8Array> = {}): string {
  const directory = mkdtempSync(join(tmpdir(), 'togmal-files-'));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), content);
  }
  return directory;
}

export const createTempFile = (name: string, content: string | Uint8Array) =>
  join(createTempDirectory({ [name]: content }), name);

export const formatJsonLines = (rows: unknown[]) => rows.map((row) => JSON.stringify(row)).join('\n');

export async function createZip(files: Record<string, string>, level = 6): Promise<Uint8Array> {
  const zip = new ZipWriter(new Uint8ArrayWriter(), {
    useWebWorkers: false,
    level,
    lastModDate: new Date(2025, 0, 1),
  });
  for (const [name, content] of Object.entries(files)) await zip.add(name, new TextReader(content));
  return zip.close();
}

/** A zip whose entries are compressed with Zstandard (method 93). */
export async function createZstandardZip(files: Record<string, string>): Promise<Uint8Array> {
  const { crc32, zstdCompressSync } = await import('node:zlib');
  const zip = new ZipWriter(new Uint8ArrayWriter(), {
    useWebWorkers: false,
    lastModDate: new Date(2025, 0, 1),
  });
  for (const [name, content] of Object.entries(files)) {
    const bytes = Buffer.from(content);
    const options = {
      passThrough: true,
      compressionMethod: 93,
      uncompressedSize: bytes.length,
      crc32: crc32(bytes),
    };
    await zip.add(name, new Uint8ArrayReader(new Uint8Array(zstdCompressSync(bytes))), options);
  }
  return zip.close();
}

type Sheet = (string | number | boolean | null)[][];

/** The XML parts of a workbook. */
export function buildWorkbookParts(sheets: Record<string, Sheet>): Record<string, string> {
  const names = Object.keys(sheets);
  const formatCellXml = (value: Sheet[0][0], cellReference: string) => {
    if (value === null) return '';
    if (typeof value === 'string')
      return `<c r="${cellReference}" t="inlineStr"><is><t>${value}</t></is></c>`;
    return `<c r="${cellReference}" t="${typeof value === 'boolean' ? 'b' : 'n'}"><v>${Number(value)}</v></c>`;
  };
  const formatRowXml = (row: Sheet[0], rowIndex: number) =>
    `<row r="${rowIndex + 1}">${row.map((value, column) => formatCellXml(value, String.fromCharCode(65 + column) + (rowIndex + 1))).join('')}</row>`;
  const relationship = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  return {
    'xl/workbook.xml': `<workbook xmlns:r="${relationship}"><sheets>${names.map((name, sheetIndex) => `<sheet name="${name}" sheetId="${sheetIndex + 1}" r:id="s${sheetIndex}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${names.map((_, sheetIndex) => `<Relationship Id="s${sheetIndex}" Type="${relationship}/worksheet" Target="worksheets/sheet${sheetIndex}.xml"/>`).join('')}</Relationships>`,
    ...Object.fromEntries(
      names.map((name, sheetIndex) => [
        `xl/worksheets/sheet${sheetIndex}.xml`,
        `<worksheet><sheetData>${sheets[name].map(formatRowXml).join('')}</sheetData></worksheet>`,
      ]),
    ),
  };
}

/** Copies `TOGMAL_TEST_HOME`, which contains the full bank, to a temporary directory. */
export function copyFullBankHome() {
  const home = createTempDirectory();
  cpSync(process.env.TOGMAL_TEST_HOME, home, { recursive: true });
  return home;
}
