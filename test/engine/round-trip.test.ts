import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { createSeededRandom } from '../../src/core/math/random.ts';
import { parseExpectation } from '../../src/core/suites/expectation.ts';
import { buildCaseCells } from '../../src/core/suites/export-columns.ts';
import { readSuiteFile } from '../../src/engine/features/suites/suite-file.ts';
import { openTable } from '../../src/engine/tables/open-table.ts';
import { writeTable } from '../../src/engine/tables/write-table.ts';
import { EXPORT_EXTENSIONS } from '../../src/shared/file-types.ts';
import { createTestEngine } from '../support/engine.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';

const FRAGMENTS = [
  ' ',
  '\n',
  '\r\n',
  '\r',
  '\t',
  '"',
  "'",
  ',',
  ';',
  '|',
  '=',
  '-',
  '+1',
  '[',
  'none',
  'N/A',
  '007',
  '\u00a0',
  'e\u0301',
  '漢',
  '#',
  '\\',
];

it.each(EXPORT_EXTENSIONS)('restores a suite exactly from .%s', async (extension) => {
  const random = createSeededRandom(1);
  const generateText = () =>
    Array.from({ length: 1 + 3 * random() }, () => FRAGMENTS[Math.floor(random() * FRAGMENTS.length)]).join(
      '',
    );
  const name = '=Q3: a/b, "final"';
  const cases = [
    {
      prompt: '[{"role": "user", "content": "Hi"}]',
      tags: ['none'],
      note: 'N/A',
      expected: parseExpectation('rise at least 0.1'),
    },
    { prompt: 'None', tags: [], note: '', expected: null },
    ...Array.from({ length: 200 }, () => ({
      prompt: `${generateText()}x${generateText()}`,
      tags: [generateText(), generateText()],
      note: generateText(),
      answer: `1${generateText()}1`,
      expected: parseExpectation('LOW to HIGH'),
    })),
  ];
  const path = join(createTempDirectory(), `export.${extension}`);
  const rows = cases.map((content) => buildCaseCells(name, content));
  await writeTable(path, { columns: Object.keys(rows[0]), rows: () => rows });
  expect(await readSuiteFile(path)).toMatchObject({ name, cases });
});

it("returns the user's columns exactly in a scored export", async () => {
  const engine = createTestEngine();
  const directory = createTempDirectory();
  async function scoreAndExport(inputPath: string, names: string[]) {
    const { id } = await engine.call('scoreFile.run', { file: engine.files.add(inputPath) });
    for (const name of names)
      await engine.call('scoreFile.export', { id, file: engine.files.add(join(directory, name)) });
  }
  const readText = (name: string) => readFileSync(join(directory, name), 'utf8');

  const fields =
    '"id":1745678901234567891,"ratio":0.12345678901234567890123,"code":"  007 ","prompt":" Why?"';
  await scoreAndExport(createTempFile('p.jsonl', `{${fields}}`), ['out.jsonl', 'out.csv', 'out.parquet']);
  expect(readText('out.jsonl')).toContain(`{${fields},`);
  expect(readText('out.csv')).toContain('\n1745678901234567891,0.12345678901234567890123,"  007 "," Why?",');
  expect(JSON.stringify((await openTable(join(directory, 'out.parquet'))).sample[0].cells)).toContain(
    '"id":1745678901234567891,"ratio":"0.12345678901234567890123","code":"  007 "',
  );

  await scoreAndExport(createTempFile('p.csv', 'id,code,note,prompt\n1745678901234567891,  007,N/A,Why?\n'), [
    'again.csv',
  ]);
  expect(readText('again.csv')).toContain('\n1745678901234567891,"  007",N/A,Why?,');
});
