import { DIMENSIONS, getVector } from '../../../core/datasets/corpus.ts';
import { extractMapTopics, type Topic } from '../../../core/explore/topics.ts';
import { splitOptions } from '../../../core/prompts/question.ts';
import type { ReportProgress } from '../../../shared/progress.ts';
import type { BankAccess } from '../../bank/access.ts';
import { loadVectors } from '../../bank/corpus.ts';
import { countQuestions } from '../../bank/listings.ts';
import { QuestionReader } from '../../bank/questions.ts';
import { readSummary, type Summary } from '../../bank/summary-file.ts';
import type { Database } from '../../storage/database.ts';
import { openCatalog } from './catalog.ts';
import { computeLandmarkLayout, projectRows, type VectorReader } from './layout.ts';

export interface BankMap {
  /** Revision of the catalog that `points` belongs to. */
  revision: string;
  /** Interleaved x and y of each row. */
  points: Float32Array;
  topics: Topic[];
}

/**
 * The public rows are laid out once and user rows are projected onto that layout, so an import moves no existing
 * point.
 */
export async function loadBankMap(context: BankAccess, report: ReportProgress): Promise<BankMap> {
  const { bank, cache } = context;
  const { catalog, publicRevision } = await openCatalog(context);
  const { ids, revision } = catalog;
  const rows = ids.map((_, row) => row);
  const userCount = countQuestions(bank, 'own');
  const publicCount = ids.length - userCount;
  // On the summary, the catalog starts with the topic groups. Id -1 is the summary's first group.
  const groups = ids[0] < 0 ? readSummary().groups : null;
  const readVectors = createVectorReader(bank, ids, groups);

  const publicLayout = await cache.getOrCompute('public-map', publicRevision, async () => {
    const landmarks = await computeLandmarkLayout(publicCount, readVectors, report);
    const questions = new QuestionReader(bank);
    const getText = (row: number) =>
      groups && ids[row] < 0
        ? groups.words[-1 - ids[row]].join(' ')
        : splitOptions(questions.getById(ids[row])?.prompt ?? '').text;
    return {
      landmarks,
      topics: extractMapTopics(Array.from(landmarks.rows, getText), landmarks.points),
      points: await projectRows(rows.subarray(0, publicCount), landmarks, readVectors, report),
    };
  });
  const points = new Float32Array(2 * ids.length);
  points.set(publicLayout.points);
  if (userCount > 0) {
    const projectUserRows = () =>
      projectRows(rows.subarray(publicCount), publicLayout.landmarks, readVectors, report);
    points.set(await cache.getOrCompute('own-map', revision, projectUserRows), 2 * publicCount);
  }
  return { revision, points, topics: publicLayout.topics };
}

function createVectorReader(bank: Database, ids: Int32Array, groups: Summary['groups'] | null): VectorReader {
  return (rows) => {
    const vectors = loadVectors(
      bank,
      rows.map((row) => ids[row]),
    );
    rows.forEach((row, index) => {
      if (groups && ids[row] < 0) vectors.set(getVector(groups.vectors, -1 - ids[row]), index * DIMENSIONS);
    });
    return vectors;
  };
}
