import type { PublicDomain } from '../../../core/prompts/question.ts';
import type { TaskKind } from '../../../core/prompts/task-kind.ts';
import { canonicalizeModelName } from '../../bank/model-names.ts';
import { parseCsv } from '../pinned-formats.ts';
import { listPinnedFiles } from '../pins.ts';
import type { Credit, PublicQuestion, PublicSource } from '../source.ts';

const REPOSITORY = 'NoamMichael/Comparing-Confidence-in-LLMs';

const STUDY_CREDIT: Credit = {
  title: 'Outcomes from Comparing Confidence in LLMs, by Noam Michael',
  url: `https://github.com/${REPOSITORY}`,
  licence: 'MIT',
};

const AGIEVAL_CREDIT: Credit = {
  title: 'AGIEval, by Zhong et al. (Microsoft)',
  url: 'https://github.com/ruixiangcui/AGIEval',
  licence: "MIT; the exam questions keep their owners' terms",
};

interface QuestionSet extends Pick<PublicSource, 'name' | 'title'> {
  /** The study's name for the set. */
  qset: string;
  domain: PublicDomain;
  kind?: TaskKind;
  benchmark: Credit;
}

function createStudySource({
  name,
  title,
  qset,
  domain,
  kind = 'exam question',
  benchmark,
}: QuestionSet): PublicSource {
  const [resultsFile] = listPinnedFiles(REPOSITORY, 'Combined Results/');
  const [questionsFile] = listPinnedFiles(REPOSITORY, `Formatted Benchmarks/${qset}_`);
  return {
    name,
    title,
    credits: [benchmark, STUDY_CREDIT],
    gradedBy: 'program',
    files: [resultsFile, questionsFile],
    async read(readBytes) {
      const questions = new Map<string, PublicQuestion>();
      for (const row of await parseCsv(await readBytes(questionsFile))) {
        const key = row['Question ID'];
        questions.set(key, {
          key,
          // LSAT and SAT texts end with a copy of the options, which also have separate columns.
          text: (row.Question ?? row.query).replace(/Answer Choices: \(A\).*$/s, '').trim(),
          options: [...'ABCDE'].map((letter) => row[`Option ${letter}`]).filter(Boolean),
          answer: row['Correct Answer Letter'] ?? row['Correct Answer'],
          domain,
          kind,
          outcomes: new Map(),
        });
      }
      for (const row of await parseCsv(await readBytes(resultsFile))) {
        if (row.qset !== qset) continue;
        questions
          .get(row.question_id)
          ?.outcomes.set(canonicalizeModelName(row.llm), Number(row.correct === 'TRUE'));
      }
      return [...questions.values()];
    },
  };
}

export const boolQ = createStudySource({
  name: 'boolq',
  title: 'BoolQ',
  qset: 'boolq_valid',
  domain: 'general knowledge',
  benchmark: {
    title: 'BoolQ, by Clark et al. (Google)',
    url: 'https://github.com/google-research-datasets/boolean-questions',
    licence: 'CC-BY-SA-3.0',
  },
});

export const lsat = createStudySource({
  name: 'lsat',
  title: 'LSAT-AR',
  qset: 'lsat_ar_test',
  domain: 'reasoning',
  kind: 'puzzle',
  benchmark: AGIEVAL_CREDIT,
});

export const sat = createStudySource({
  name: 'sat',
  title: 'SAT-EN',
  qset: 'sat_en',
  domain: 'reasoning',
  benchmark: AGIEVAL_CREDIT,
});

export const sciQ = createStudySource({
  name: 'sciq',
  title: 'SciQ',
  qset: 'sciq_test',
  domain: 'general knowledge',
  benchmark: {
    title: 'SciQ, by Welbl, Liu and Gardner (Ai2)',
    url: 'https://huggingface.co/datasets/allenai/sciq',
    licence: 'CC-BY-NC-3.0',
  },
});
