import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { expect, it } from 'vitest';
import { TogmalError } from '../../src/shared/errors.ts';
import { analyzeResultFiles } from '../../src/engine/features/importing/read-results.ts';
import { writeTable } from '../../src/engine/tables/write-table.ts';
import { createTempDirectory, buildWorkbookParts, createZip, createZstandardZip } from '../support/files.ts';
import {
  HARNESS_SAMPLES,
  harnessRun,
  helmRun,
  inspectJson,
  inspectParts,
  promptfooJson,
} from '../support/logs.ts';

const PROPERTY_OPTIONS = { seed: 7, numRuns: 40 };

const rows = [
  { prompt: 'Who wrote "Emma", and when?', domain: 'history', 'gpt-4o': 1, mine: 0.5 },
  { prompt: '=1+1\nis what?', domain: null, 'gpt-4o': 0, mine: null },
  { prompt: 'Wie spät ist es?', domain: 'other', 'gpt-4o': 1, mine: 0 },
];
const columns = Object.keys(rows[0]);
const workbook = buildWorkbookParts({ Data: [columns, ...rows.map(Object.values)] });

async function encodeTable(extension: string): Promise<Buffer> {
  const path = join(createTempDirectory(), `a.${extension}`);
  await writeTable(path, { columns, rows: () => rows });
  return readFileSync(path);
}

const FRAGMENTS = [
  '',
  '"',
  ',',
  '\n',
  '\0',
  '[',
  '{',
  '}',
  '<',
  'null',
  '-1',
  '1e999',
  '99999999',
  '__proto__',
].map((fragment) => Buffer.from(fragment));
const edit = fc.record({
  offsetFraction: fc.noBias(fc.nat(9_999)).map((step) => step / 10_000),
  length: fc.constantFrom(0, 1, 1, 1, 4, 30, 1e6),
  fragment: fc.oneof(fc.constantFrom(...FRAGMENTS), fc.uint8Array({ minLength: 1, maxLength: 1 })),
});
const edits = fc.array(edit, { minLength: 1, maxLength: 3 });
type Edits = typeof edits extends fc.Arbitrary<infer Value> ? Value : never;

function mutateBytes(original: string | Uint8Array, changes: Edits): Buffer {
  return changes.reduce((bytes, { offsetFraction, length, fragment }) => {
    const start = Math.floor(offsetFraction * bytes.length);
    return Buffer.concat([bytes.subarray(0, start), fragment, bytes.subarray(start + length)]);
  }, Buffer.from(original));
}

/**
 * Returns the number of rows in `path`. Asserts that they are valid, or that reading throws a `TogmalError`: never
 * another error, and never a wrapped TypeError message.
 */
async function countValidRows(path: string): Promise<number> {
  const results = await analyzeResultFiles([path], {}).catch((error: unknown) => {
    expect(error).toBeInstanceOf(TogmalError);
    expect((error as Error).message).not.toMatch(
      /Cannot read propert|is not a function|is not iterable|Cannot convert/,
    );
  });
  for (const { prompt, outcomes, successRate } of results?.rows ?? []) {
    expect(prompt.trim()).not.toBe('');
    expect([...(outcomes?.values() ?? [successRate])].every((score) => score >= 0 && score <= 1)).toBe(true);
  }
  return results?.rows.length ?? 0;
}

/** Asserts that the unchanged file gives `rowCount` rows, and that some mutations lose rows and none crashes. */
async function expectMutationsHandled(
  path: string,
  rowCount: number,
  createContent: (changes: Edits) => Promise<Uint8Array> | Uint8Array,
): Promise<void> {
  async function readMutation(changes: Edits) {
    writeFileSync(path, await createContent(changes));
    return countValidRows(path);
  }
  expect(await readMutation([])).toBe(rowCount);
  const rowCounts: number[] = [];
  const property = fc.asyncProperty(
    edits,
    async (changes) => void rowCounts.push(await readMutation(changes)),
  );
  // Each Parquet file starts a thread.
  await fc.assert(property, { ...PROPERTY_OPTIONS, ...(path.endsWith('.parquet') && { numRuns: 8 }) });
  expect(Math.min(...rowCounts)).toBeLessThan(rowCount);
}

it.each<[string, number, () => Promise<string | Uint8Array> | string, Record<string, string>?]>([
  ...['csv', 'tsv', 'json', 'jsonl', 'parquet'].map((extension): [string, number, () => Promise<Buffer>] => [
    `a.${extension}`,
    3,
    () => encodeTable(extension),
  ]),
  ['a.xlsx', 3, () => createZip(workbook)],
  ['long.csv', 1, () => 'prompt,model,correct\nWho?,a,pass\nWho?,b,50%\n'],
  ['headers.csv', 1, () => ',a,,b,\nprompt,answer,correct,answer,correct\nWho?,Me,1,You,0\n'],
  [
    'togmal.csv',
    2,
    () =>
      'question_text,source_benchmark,success_rate,num_models_tested,outcome:a\nWho?,GPQA,0.3,0,\nWhy?,X,1,1,1\n',
  ],
  ['inspect.json', 2, () => inspectJson],
  ['inspect.eval', 2, () => createZstandardZip(inspectParts)],
  ['promptfoo.json', 1, () => promptfooJson],
  [
    'promptfoo.csv',
    1,
    () => 'q,[m] {{q}},Status,Score,Named Scores,Grader Reason,Comment\nWho?,Me,PASS,1.00,,,\n',
  ],
  [
    'deepeval.json',
    1,
    () => '{"testCases":[{"input":"Who?","success":true,"metricsData":[{"name":"a"}]}],"metricsScores":[]}',
  ],
  [
    'details.jsonl',
    1,
    () => '{"doc":{"query":"Who?","choices":["Me","You"],"gold_index":0},"metric":{"acc":1}}',
  ],
  [HARNESS_SAMPLES, 2, () => harnessRun[HARNESS_SAMPLES], harnessRun],
  ['per_instance_stats.json', 2, () => helmRun['per_instance_stats.json'], helmRun],
  ['instances.json', 2, () => helmRun['instances.json'], helmRun],
])(
  'reads %s, and gives rows or a descriptive error once it is corrupt',
  async (name, rowCount, createContent, siblingFiles = {}) => {
    const [path, original] = [join(createTempDirectory(siblingFiles), name), await createContent()];
    await expectMutationsHandled(path, rowCount, (changes) => mutateBytes(original, changes));
  },
);

it.each([
  ['a.xlsx', 3, workbook, 'xl/worksheets/sheet0.xml'],
  ['a.eval', 2, inspectParts, 'samples/2_epoch_1.json'],
])(
  'reads %s, and gives rows or a descriptive error once an entry is corrupt',
  (name, rowCount, parts: Record<string, string>, part) =>
    expectMutationsHandled(join(createTempDirectory(), name), rowCount, (changes) =>
      createZip({ ...parts, [part]: mutateBytes(parts[part], changes).toString() }, 0),
    ),
);

it('refuses a Parquet file whose corruption would make the decoder loop forever', async () => {
  const path = join(createTempDirectory(), 'a.parquet');
  const columnData = [{ name: 'prompt', data: ['abcdefgh', null], encoding: 'PLAIN' as const }];
  const bytes = Buffer.from(parquetWriteBuffer({ columnData, codec: 'UNCOMPRESSED', statistics: false }));
  // Overwrite the last field of the page header, and start the definition levels with a run of length 0.
  bytes.set([0x65, 0, 0, 0, 0], bytes.indexOf('abcdefgh') - 10);
  writeFileSync(path, bytes);
  await expect(analyzeResultFiles([path], {})).rejects.toThrow(
    'it is damaged, or is not a Parquet file (decoding timed out)',
  );
});
