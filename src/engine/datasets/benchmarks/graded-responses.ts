import { canonicalizeModelName } from '../../bank/model-names.ts';
import type { PinnedFile } from '../../download/checksum.ts';
import type { PublicQuestion, PinnedFileReader } from '../source.ts';

export type QuestionFields = Omit<PublicQuestion, 'outcomes' | 'options'>;

/** One graded response of one model to a question without options. */
export interface GradedResponse {
  question: QuestionFields;
  /** The source's spelling of the model name. */
  model: string;
  /** In [0, 1]. */
  score: number;
}

const MIN_MODEL_COUNT = 3;

/**
 * Groups `responses` by question key, keeping the first response's question fields. Repeated responses of one
 * canonical model are averaged, and a question with fewer than `MIN_MODEL_COUNT` models is dropped.
 */
function aggregateResponses(responses: Iterable<GradedResponse>): PublicQuestion[] {
  const entries = new Map<string, { question: QuestionFields; scoresByModel: Map<string, number[]> }>();
  for (const { question, model, score } of responses) {
    const entry = entries.get(question.key) ?? { question, scoresByModel: new Map<string, number[]>() };
    entries.set(question.key, entry);
    const modelName = canonicalizeModelName(model);
    entry.scoresByModel.set(modelName, [...(entry.scoresByModel.get(modelName) ?? []), score]);
  }
  return [...entries.values()]
    .filter(({ scoresByModel }) => scoresByModel.size >= MIN_MODEL_COUNT)
    .map(({ question, scoresByModel }) => ({
      ...question,
      text: question.text.trim(),
      options: [],
      outcomes: new Map(
        [...scoresByModel].map(([model, scores]) => [
          model,
          scores.reduce((sum, score) => sum + score) / scores.length,
        ]),
      ),
    }));
}

/** Parses `files` one at a time with `parseFile`, and aggregates their responses into questions. */
export async function readResponses(
  files: PinnedFile[],
  readBytes: PinnedFileReader,
  parseFile: (bytes: Buffer, file: PinnedFile) => GradedResponse[] | Promise<GradedResponse[]>,
): Promise<PublicQuestion[]> {
  const responsesByFile: GradedResponse[][] = [];
  for (const file of files) responsesByFile.push(await parseFile(await readBytes(file), file));
  return aggregateResponses(responsesByFile.flat());
}

/** The name of the directory `depth` levels above `file`; 1 is its parent. */
export const getDirectoryName = (file: PinnedFile, depth = 1): string =>
  file.path.split('/').slice(-depth - 1)[0];
