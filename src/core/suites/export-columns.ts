import { describeExpectation } from './expectation.ts';
import { splitTags, type CaseContent } from './suite.ts';

/** Holds the suite's name, and marks a table as an export, whose cells are read verbatim. */
export const SUITE_NAME_COLUMN = 'togmal_suite';

/** Joins `tags` with commas, or writes a JSON array if `splitTags` would not restore them. */
function formatTags(tags: string[]): string {
  const [joined, json] = [tags.join(', '), JSON.stringify(tags)];
  return !joined.startsWith('[') && JSON.stringify(splitTags(joined)) === json ? joined : json;
}

/** The cells of an exported row from which an import restores `content` exactly. */
export function buildCaseCells(suiteName: string, content: CaseContent) {
  const { prompt, expected, tags, note, answer, grader, name, parent, failureRate } = content;
  return {
    prompt,
    expected: expected && describeExpectation(expected),
    tags: formatTags(tags),
    note,
    answer: answer ?? null,
    grader: grader ?? null,
    name: name ?? null,
    parent: parent ?? null,
    failure_rate: failureRate ?? null,
    [SUITE_NAME_COLUMN]: suiteName,
  };
}
