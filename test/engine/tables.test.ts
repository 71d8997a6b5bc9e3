import { readdirSync, readFileSync, truncateSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseCellNumber } from '../../src/engine/tables/cell.ts';
import { LIMITS } from '../../src/engine/tables/limits.ts';
import { openTable } from '../../src/engine/tables/open-table.ts';
import { findPromptColumn } from '../../src/engine/tables/prompt-column.ts';
import { writeTable } from '../../src/engine/tables/write-table.ts';
import { EXPORT_EXTENSIONS } from '../../src/shared/file-types.ts';
import { createTempFile, createTempDirectory, buildWorkbookParts, createZip } from '../support/files.ts';

async function readTableRows(path: string, sheet?: string) {
  return Array.fromAsync((await openTable(path, { sheet })).rows());
}

async function readPrompts(name: string, content: string | Uint8Array, requestedColumn?: string) {
  const table = await openTable(createTempFile(name, content));
  const column = findPromptColumn(table, requestedColumn);
  return (await Array.fromAsync(table.rows())).map(({ cells, error }) => error ?? column.read(cells));
}

const PROMPTS = ['Name a fruit, any fruit.', 'Is 5" more than 10 cm?'];
const [CSV_PROMPT_A, CSV_PROMPT_B] = ['"Name a fruit, any fruit."', '"Is 5"" more than 10 cm?"'];
const [JSON_PROMPT_A, JSON_PROMPT_B] = PROMPTS.map((prompt) => JSON.stringify(prompt));

describe('reading prompts', () => {
  it.each([
    [
      'a byte-order mark and Windows line endings',
      'a.csv',
      `\ufeffprompt,n\r\n${CSV_PROMPT_A},1\r\n${CSV_PROMPT_B},2\r\n`,
    ],
    ['old Mac line endings', 'a.CSV', `prompt,n\r${CSV_PROMPT_A},1\r${CSV_PROMPT_B},2`],
    ['semicolons after a sep line', 'a.csv', `sep=;\nn;Prompt \n0,5;${PROMPTS[0]}\n1,5;${PROMPTS[1]}`],
    ['tabs and no quotes', 'a.tsv', `n\tquestion\n\t${PROMPTS[0]}\n2\t${PROMPTS[1]}`],
    ['a space after each comma', 'a.csv', `n, prompt\n1, ${CSV_PROMPT_A}\n2, ${CSV_PROMPT_B}`],
    [
      'a title, export details and totals',
      'a.csv',
      `Weekly results\nExported,today\n\nprompt,a,b\n${CSV_PROMPT_A},1,0\n,,\n${CSV_PROMPT_B},1,1\nTotal,2,1`,
    ],
    [
      'group names above the header',
      'a.csv',
      `Input,Results,\nprompt,a,b\n${CSV_PROMPT_A},1,0\n${CSV_PROMPT_B},1,1`,
    ],
    [
      'a repeated header and a code fence',
      'a.csv',
      `\`\`\`csv\nprompt,n\n${CSV_PROMPT_A},1\nprompt,n\n${CSV_PROMPT_B},2\n\`\`\``,
    ],
    [
      "pandas' unnamed index and an unusual name",
      'a.csv',
      `,ask,n\n0,${CSV_PROMPT_A},1\n1,${CSV_PROMPT_B},2`,
    ],
    ['a numbered question column', 'a.csv', `Question,Text\n1,${CSV_PROMPT_A}\n2,${CSV_PROMPT_B}`],
    ['one column whose commas are not quoted', 'a.csv', `prompt\n${PROMPTS.join('\n')}`],
    ['one column and no header', 'a.csv', PROMPTS.join('\n')],
    ['two columns and no header', 'a.csv', `1,${CSV_PROMPT_A}\n2,${CSV_PROMPT_B}`],
    ['one prompt per line', 'a.txt', `\n${PROMPTS[0]} \r\n\r\n${PROMPTS[1]}`],
    ['a list of texts', 'a.json', `[${JSON_PROMPT_A}, ${JSON_PROMPT_B}]`],
    [
      'a wrapped list with NaN and a trailing comma',
      'a.json',
      `{"tags": ["x", "y", "z"], "rows": [{"prompt": ${JSON_PROMPT_A}, "n": NaN}, {"prompt": ${JSON_PROMPT_B}},]}`,
    ],
    [
      "pandas' default layout",
      'a.json',
      `{"ask": {"0": ${JSON_PROMPT_A}, "1": ${JSON_PROMPT_B}}, "n": {"0": 1, "1": 2}}`,
    ],
    [
      "pandas' split layout",
      'a.json',
      `{"columns": ["n", "prompt"], "index": [0, 1], "data": [[1, ${JSON_PROMPT_A}], [2, ${JSON_PROMPT_B}]]}`,
    ],
    ['one list per column', 'a.json', `{"prompt": [${JSON_PROMPT_A}, ${JSON_PROMPT_B}], "n": [1, 2]}`],
    ['rows by id', 'a.json', `{"q1": {"prompt": ${JSON_PROMPT_A}}, "q2": {"prompt": ${JSON_PROMPT_B}}}`],
    ['JSON Lines called .json', 'a.json', `{"prompt": ${JSON_PROMPT_A}}\n{"prompt": ${JSON_PROMPT_B}}`],
    ['a list called .jsonl', 'a.jsonl', `[\n{"prompt": ${JSON_PROMPT_A}},\n{"prompt": ${JSON_PROMPT_B}}\n]`],
    [
      'conversations',
      'a.jsonl',
      PROMPTS.map((content) =>
        JSON.stringify({
          messages: [
            { role: 'user', content },
            { role: 'assistant', content: 'Gladly.' },
          ],
        }),
      ).join('\n'),
    ],
  ])('is the same with %s', async (_, name, content) => {
    expect(await readPrompts(name, content)).toEqual(PROMPTS);
  });

  it.each([
    "question,choices\nWhich is red?,\"['Mars', 'Neptune']\"",
    'question,Option A,Option B,Option C\nWhich is red?,Mars,Neptune,',
    'question,options\n"Which is red?\nA. Mars\nB. Neptune","[""Mars"", ""Neptune""]"',
  ])('adds the options once: %j', async (content) => {
    expect(await readPrompts('a.csv', content)).toEqual(['Which is red?\nA. Mars\nB. Neptune']);
  });

  it('keeps a line separator that is inside a JSON text', async () => {
    expect(await readPrompts('a.jsonl', '{"prompt": "one\u2028two"}')).toEqual(['one\u2028two']);
  });

  it('asks which column to take when several could be, and takes the answer in any spelling', async () => {
    const content = 'First Try,second\nWho is she now?,Who is he now?';
    await expect(readPrompts('a.csv', content)).rejects.toThrow('It has "First Try", "second"');
    expect(await readPrompts('a.csv', content, 'first_try')).toEqual(['Who is she now?']);
  });
});

describe('rows', () => {
  it('are numbered as in a spreadsheet, and one with a stray separator has its own error', async () => {
    const rows = await readTableRows(
      createTempFile('a.csv', 'prompt,n\n"Two\nlines",1\n\nYes, or no?,2\nLast,3'),
    );
    expect(rows.map(({ number, error }) => [number, error?.slice(0, 28)])).toEqual([
      [2, undefined],
      [4, 'It has 3 cells for 2 columns'],
      [5, undefined],
    ]);
  });

  it('of JSON Lines tolerate a malformed line, and all have every column', async () => {
    const rows = await readTableRows(
      createTempFile('a.jsonl', '{"prompt": "a"}\n{"prompt": \n{"prompt": "c", "constructor": 1}'),
    );
    expect(rows.map(({ cells, error }) => (error ? 'error' : Object.values(cells)))).toEqual([
      ['a', null],
      'error',
      ['c', 1],
    ]);
  });

  it("come from a workbook's sheet of prompts, or from the chosen one", async () => {
    const sheets = {
      Notes: [['Read me'], ['one'], ['two'], ['three'], ['four']],
      Data: [[], [null, 'prompt', 'ok'], [null, 'Why?', true]],
    };
    const path = createTempFile('a.xlsx', await createZip(buildWorkbookParts(sheets)));
    expect(await readTableRows(path)).toEqual([{ number: 3, cells: { prompt: 'Why?', ok: true } }]);
    expect(await readTableRows(path, 'notes')).toHaveLength(4);
    await expect(readTableRows(path, 'Other')).rejects.toThrow('It has "Notes", "Data"');
  });
});

describe('a file is refused, with the cause,', () => {
  it.each<[string, string, string | Buffer]>([
    ['it is empty', 'a.csv', ''],
    ['it has no rows', 'a.csv', 'prompt,n\n'],
    ['it is not UTF-8', 'a.csv', Buffer.from('prompt\ncaf\xe9?', 'latin1')],
    ['a quote that opens in row 3 is not closed', 'a.csv', 'prompt,n\nOne,1\n"Two,2\nThree,3'],
    ['a quote that opens in row 2 is not closed', 'a.csv', 'prompt,n\n"One,1\n"Two",2\nThree,3'],
    ['at 2:6', 'a.json', '[{"a": 1},\n{"a" 2}]'],
    ['must end in .csv', 'a.xls', 'x'],
    ['64 levels of nesting', 'a.json', '['.repeat(100_000)],
    ['2,000 columns', 'a.csv', `prompt${',x'.repeat(2_000)}\nWhy?`],
  ])('when %s', async (cause, name, content) => {
    await expect(openTable(createTempFile(name, content))).rejects.toThrow(
      new RegExp(`^Could not read ${name}: .*${cause}`),
    );
  });

  it('when it, or a line of it, is too large', async () => {
    const path = createTempFile('a.csv', 'prompt');
    truncateSync(path, LIMITS.fileBytes + 1);
    await expect(openTable(path)).rejects.toMatchObject({
      code: 'too-large',
      message: expect.stringContaining('2,048 MB'),
    });
    await expect(openTable(createTempFile('a.txt', 'x'.repeat(LIMITS.rowBytes + 1)))).rejects.toThrow(
      'line 1 is over the limit of 16 MB',
    );
  });

  it('when a small workbook would expand to billions of cells', async () => {
    const parts = buildWorkbookParts({ Data: [['prompt'], ['Why?']] });
    const sparseSheet = parts['xl/worksheets/sheet0.xml'].replace(
      '<row r="2"><c r="A2"',
      '<row r="1000000"><c r="XFD1000000"',
    );
    const path = createTempFile(
      'a.xlsx',
      await createZip({ ...parts, 'xl/worksheets/sheet0.xml': sparseSheet }),
    );
    await expect(openTable(path)).rejects.toThrow('20,000,000 cells');
  });
});

it.each([
  ['0,5', 0.5],
  ['5e-1', 0.5],
  ['50 %', 0.5],
  ['1/2', 0.5],
  ['０.５', 0.5],
  ['0,125', 0.125],
  ['1,234', undefined],
  ['0x10', undefined],
  ['', undefined],
  ['1e999', undefined],
])('reads "%s" as the number %s', (text, number) => expect(parseCellNumber(text)).toBe(number));

describe('writing', () => {
  it('escapes prompts against formula injection, and leaves numbers unchanged', async () => {
    const path = join(createTempDirectory(), 'a.csv');
    const rows = ['=1+1', '@SUM(A1)', '-x', 'a;=1', '-5', -5].map((prompt) => ({ prompt }));
    await writeTable(path, { columns: ['prompt'], rows: () => rows });
    expect(readFileSync(path, 'utf8')).toBe("prompt\n'=1+1\n'@SUM(A1)\n'-x\n\"a;=1\"\n-5\n-5\n");
  });

  it.each(EXPORT_EXTENSIONS)('as %s round-trips any text', async (extension) => {
    const path = join(createTempDirectory(), `a.${extension}`);
    const text = fc.string({ unit: fc.constantFrom(...'=+-@\'",;|\t\r\n aé5😀\\'), minLength: 1 });
    await fc.assert(
      fc.asyncProperty(fc.array(text, { minLength: 1, maxLength: 6 }), async (prompts) => {
        const rows = prompts.map((prompt, index) => ({ id: `q${index}`, prompt }));
        expect(await writeTable(path, { columns: ['id', 'prompt'], rows: () => rows })).toBe(rows.length);
        expect((await readTableRows(path)).map(({ cells }) => cells)).toEqual(rows);
      }),
      // Reading Parquet starts a thread.
      { seed: 1, numRuns: extension === 'parquet' ? 10 : 150 },
    );
  });

  it('gives each Parquet column the narrowest type that holds all of it', async () => {
    const path = join(createTempDirectory(), 'a.parquet');
    const rows = [
      { whole: 1, real: 1, flag: true, mixed: 1 },
      { whole: null, real: 0.5, flag: false, mixed: ['x'] },
    ];
    await writeTable(path, { columns: ['whole', 'real', 'flag', 'mixed', 'empty'], rows: () => rows });
    expect((await readTableRows(path)).map(({ cells }) => Object.values(cells))).toEqual([
      [1, 1, true, '1', null],
      [null, 0.5, false, '["x"]', null],
    ]);
  });

  it('leaves an existing file unchanged when it fails', async () => {
    const path = createTempFile('a.csv', 'earlier');
    function* generateRows() {
      yield { prompt: 'a' };
      throw new Error('No more rows');
    }
    await expect(writeTable(path, { columns: ['prompt'], rows: generateRows })).rejects.toThrow(
      'No more rows',
    );
    expect([readdirSync(dirname(path)), readFileSync(path, 'utf8')]).toEqual([['a.csv'], 'earlier']);
  });
});
