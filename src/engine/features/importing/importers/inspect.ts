import { openAsBlob } from 'node:fs';
import { z } from 'zod';
import { parseInput } from '../../../../shared/errors.ts';
import { type Cell, isRecord, getCellText } from '../../../tables/cell.ts';
import { parseJsonText } from '../../../tables/json-text.ts';
import { getFileExtension } from '../../../tables/open-table.ts';
import { extractPrompt, appendOptions } from '../../../tables/prompt-cell.ts';
import { createCorruptFileHandler } from '../../../tables/read-errors.ts';
import type { LogReader, LogRow } from '../log-reader.ts';

const cellSchema = z.custom<Cell>();
const headerSchema = z.object({ eval: z.object({ model: z.string(), task: z.string() }) });
const sampleSchema = z.object({
  id: cellSchema,
  input: cellSchema,
  target: cellSchema.optional(),
  invalidation: cellSchema.optional(),
  choices: z.array(z.string()).nullish(),
  scores: z.record(z.string(), z.object({ value: cellSchema })).nullish(),
  error: z.object({ message: z.string() }).nullish(),
  attachments: z.record(z.string(), z.string()).nullish(),
});

/** Inspect's grades for correct, partially correct, incorrect and no answer. */
const GRADES = new Map<Cell, number>([
  ['C', 1],
  ['P', 0.5],
  ['I', 0],
  ['N', 0],
]);

function parseSample(value: Cell, row: number, model: string): LogRow {
  const { id, input, target, invalidation, choices, scores, error, attachments } = parseInput(
    sampleSchema,
    value,
  );
  // Long texts are stored once per sample as attachments, and referenced by hash.
  const text = extractPrompt(input).replace(/attachment:\/\/(\w+)/g, (link, hash: string) =>
    getCellText(attachments?.[hash] ?? link),
  );
  const rawScores = Object.entries(scores ?? {}).flatMap(([scorer, score]): [string, Cell][] =>
    isRecord(score.value)
      ? Object.entries(score.value).map(([part, rawScore]) => [`${scorer}.${part}`, rawScore])
      : [[scorer, score.value]],
  );
  return {
    row,
    model,
    key: getCellText(id),
    prompt: appendOptions(text, choices ?? []),
    answer: getCellText([target].flat()[0]) || undefined,
    scores: new Map(rawScores.map(([metric, rawScore]) => [metric, GRADES.get(rawScore) ?? rawScore])),
    error: invalidation
      ? 'The sample was invalidated, so it has no outcome.'
      : error && rawScores.length === 0
        ? `The sample ended in an error: ${error.message.slice(0, 120)}`
        : undefined,
  };
}

interface InspectLog {
  header: Cell;
  samples: AsyncIterable<Cell> | Cell[];
}

const throwCorruptLogError = createCorruptFileHandler('an Inspect log');

async function openZippedLog(path: string): Promise<InspectLog> {
  const { openArchive } = await import('../../../tables/archive.ts');
  const entries = await openArchive(await openAsBlob(path)).catch(throwCorruptLogError);
  // A run that has not finished has no header yet.
  const headerEntry = entries.get('header.json') ?? entries.get('_journal/start.json');
  if (!headerEntry) throw new Error('it is not an Inspect log, as it has no header.json');
  async function* readSamples() {
    const sortedEntries = [...entries].sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }));
    for (const [name, entry] of sortedEntries)
      if (name.startsWith('samples/')) yield parseJsonText(await entry.text().catch(throwCorruptLogError));
  }
  return {
    header: parseJsonText(await headerEntry.text().catch(throwCorruptLogError)),
    samples: readSamples(),
  };
}

function parseJsonLog(document: Cell | undefined): InspectLog | undefined {
  if (!isRecord(document) || !isRecord(document.eval) || !('plan' in document)) return undefined;
  return { header: document, samples: Array.isArray(document.samples) ? document.samples : [] };
}

export const inspectReader: LogReader = {
  name: 'inspect',
  title: 'Inspect log',
  logNamePattern: /\.eval$|^\d{4}-\d\d-\d\dT.*\.json$/,
  async read(file) {
    const log =
      getFileExtension(file.path) === 'eval'
        ? await openZippedLog(file.path)
        : parseJsonLog(await file.readDocument());
    if (!log) return undefined;
    const { model, task } = parseInput(headerSchema, log.header).eval;
    const rows: LogRow[] = [];
    for await (const value of log.samples) rows.push(parseSample(value, rows.length + 1, model));
    return { rows, task: task.split('/').at(-1) };
  },
};
