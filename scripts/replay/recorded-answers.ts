// Reads the answers that the bank's readers reduce to right or wrong, from the same pinned files.
import json5 from 'json5';
import { extractNumber } from '../../src/core/grading/extract-number.ts';
import { formatPrompt } from '../../src/core/prompts/question.ts';
import { canonicalizeModelName } from '../../src/engine/bank/model-names.ts';
import { isCorrectResponse } from '../../src/engine/datasets/benchmarks/zero-eval.ts';
import { getPinnedBaseName, parseCsv, parseJson } from '../../src/engine/datasets/pinned-formats.ts';
import { listPinnedFiles } from '../../src/engine/datasets/pins.ts';
import type { PinnedFileReader } from '../../src/engine/datasets/source.ts';
import { openArchive } from '../../src/engine/tables/archive.ts';

export interface RecordedAnswer {
  source: string;
  /** The question's key in the bank. */
  key: string;
  model: string;
  optionCount: number;
  /** The model's letter or number; undefined if it gave none. */
  answer: string | undefined;
  /** Set where the source kept the whole response. */
  raw?: { prompt: string; response: string; expected: string; isCorrect: boolean };
}

interface MmluProRow {
  question_id: number;
  question: string;
  options: string[];
  answer: string;
  pred: string | null;
  generated_text?: string;
  model_outputs?: string;
}

export async function* readMmluPro(readBytes: PinnedFileReader): AsyncGenerator<RecordedAnswer> {
  for (const file of listPinnedFiles('TIGER-AI-Lab/MMLU-Pro')) {
    const model = canonicalizeModelName(getPinnedBaseName(file, '_5shots.zip').replace('model_outputs_', ''));
    const [entry] = (await openArchive(new Blob([new Uint8Array(await readBytes(file))]))).values();
    for (const row of JSON.parse(await entry.text()) as (MmluProRow | string)[]) {
      if (typeof row === 'string') continue;
      const { question: text, options, answer: expected, pred } = row;
      const response = row.generated_text ?? row.model_outputs ?? '';
      yield {
        source: 'mmlu-pro',
        key: String(row.question_id),
        model,
        optionCount: options.length,
        answer: pred ?? undefined,
        raw: { prompt: formatPrompt({ text, options }), response, expected, isCorrect: pred === expected },
      };
    }
  }
}

type ZeroEvalRow = {
  id: string | number;
  answer: string;
  output: string[];
  question?: string;
  problem?: string;
};

export async function* readZeroEval(readBytes: PinnedFileReader): AsyncGenerator<RecordedAnswer> {
  for (const [source, directory] of Object.entries({ gsm8k: 'gsm', 'math-l5': 'math-l5' })) {
    for (const file of listPinnedFiles('WildEval/ZeroEval', `result_dirs/${directory}/`)) {
      for (const row of parseJson<ZeroEvalRow[]>(await readBytes(file))) {
        const [prompt, response] = [row.question ?? row.problem ?? '', row.output[0]];
        const value = extractNumber(response, prompt)?.value;
        yield {
          source,
          key: String(row.id).replace(/^.*#/, ''),
          model: canonicalizeModelName(getPinnedBaseName(file, '.json')),
          optionCount: 0,
          answer: Number.isFinite(value) ? String(value) : undefined,
          raw: {
            prompt,
            response,
            expected: row.answer.replace(/^#+\s*/, ''),
            isCorrect: isCorrectResponse(response, row.answer),
          },
        };
      }
    }
  }
}

const parseLetter = (text: string | undefined) => /^[A-D]$/.exec(text?.trim() ?? '')?.[0];

export async function* readMmlu(readBytes: PinnedFileReader): AsyncGenerator<RecordedAnswer> {
  for (const file of listPinnedFiles('aryopg/mmlu-redux')) {
    for (const [index, row] of (await parseCsv(await readBytes(file))).entries()) {
      const key = `${getPinnedBaseName(file, '.csv')}-${index}`;
      const optionCount = json5.parse<string[]>(row.choices).length;
      for (const [column, text] of Object.entries(row)) {
        if (column === 'question' || column === 'choices') continue;
        yield {
          source: 'mmlu',
          key,
          model: canonicalizeModelName(column),
          optionCount,
          answer: parseLetter(text),
        };
      }
    }
  }
}

export async function* readMedMcqa(readBytes: PinnedFileReader): AsyncGenerator<RecordedAnswer> {
  for (const file of listPinnedFiles('gersteinlab/medagents-benchmark')) {
    const model = canonicalizeModelName(getPinnedBaseName(file, '-medmcqa-test-zero_shot.json'));
    for (const row of parseJson<{ realidx: string; predicted_answer?: string }[]>(await readBytes(file)))
      yield {
        source: 'medmcqa',
        key: row.realidx,
        model,
        optionCount: 4,
        answer: parseLetter(row.predicted_answer),
      };
  }
}
