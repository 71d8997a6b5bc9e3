import type { Command } from 'commander';
import type { Assessment } from '../../core/scoring/assessment.ts';
import { mapScorers } from '../../core/scoring/scorers/index.ts';
import { describeExpectation } from '../../core/suites/expectation.ts';
import type { JunitCase } from '../../core/suites/junit.ts';
import { PUBLISHED_SUITE } from '../../core/suites/published.ts';
import { checkExpectations, type CaseCheck } from '../../core/suites/references.ts';
import type { SuiteCase } from '../../core/suites/suite.ts';
import { TogmalError } from '../../shared/errors.ts';
import { loadSuite } from '../load-suite.ts';
import { formatDecimal, formatExcerpt, sanitizeText, formatTable } from '../print.ts';
import { addTableFlags, parseTableFlags } from '../read-flags.ts';
import { addParameterFlags, parseParameterFlags } from '../scoring-flags.ts';
import { withSession } from '../session.ts';

interface SuiteFlags {
  name?: string;
  junit?: string;
}

interface CaseResult
  extends
    Assessment,
    CaseCheck,
    Pick<SuiteCase, 'tags' | 'note' | 'published' | 'name' | 'parent' | 'failureRate'> {
  /** Null for a case without an expectation. */
  expected: string | null;
}

export function addSuiteCommand(program: Command): void {
  const command = program
    .command('suite')
    .description('score a suite of prompts, and exit with 1 if an expectation is missed')
    .argument('[file]', 'a table with the columns prompt and expected (default: the five published cases)')
    .option('--name <suite>', 'run a suite from the Workbench, such as "Stress test"')
    .option('--junit <file>', 'also write the results as JUnit XML');

  addParameterFlags(addTableFlags(command)).action(
    (path: string | undefined, { name, junit: junitPath }: SuiteFlags) =>
      withSession(command, async ({ engine, print, verbose }) => {
        if (path !== undefined && name !== undefined)
          throw new TogmalError('invalid-input', 'Pass a file or --name, not both.');
        const suite = await loadSuite(
          engine,
          path === undefined ? { name: name ?? PUBLISHED_SUITE.name } : { path, ...parseTableFlags(command) },
        );

        const prompts = suite.cases.map(({ prompt }) => prompt);
        const assessments = await engine.call('assess.many', {
          ...parseParameterFlags(command),
          prompts,
          writesCache: true,
        });
        const scores = assessments.map((assessment) => ({
          ...mapScorers((_, scorer) => assessment[scorer].score),
          verdict: assessment.verdict,
        }));
        const checks = checkExpectations(suite.cases, scores);
        const results = assessments.map((assessment, index): CaseResult => {
          const { expected, tags, note, published, name, parent, failureRate } = suite.cases[index];
          if (verbose && assessment.diagnostics) console.error(assessment.diagnostics);
          return {
            ...assessment,
            tags,
            note,
            published,
            name,
            parent,
            failureRate,
            expected: expected && describeExpectation(expected),
            ...checks[index],
          };
        });
        if (junitPath !== undefined) {
          const cases = results.map(buildJunitCase);
          await engine.call('suites.writeJunit', {
            file: engine.files.add(junitPath),
            name: suite.name,
            cases,
          });
        }
        print(results, () => [formatSuiteResults(results), suite.about].filter(Boolean).join('\n'));
        if (results.some(({ met }) => met === false)) process.exitCode = 1;
      }),
  );
}

function buildJunitCase({ name, prompt, expected, met, missReason }: CaseResult, index: number): JunitCase {
  // CI servers merge test cases of the same name, so each starts with its number.
  const testName = `${index + 1}. ${formatExcerpt(name ?? prompt, 80)}`;
  return {
    name: testName,
    prompt,
    met,
    message: missReason ? `Expected ${expected}; got ${missReason}` : '',
  };
}

function formatSuiteResults(results: CaseResult[]): string {
  if (results.length === 0) return 'The suite has no cases.';
  const resultsWithExpectation = results.filter(({ met }) => met !== null);
  const hasPublished = results.some(({ published }) => published);
  const header = [
    'Prompt',
    'Baseline',
    'Adaptive',
    'Level',
    'Verdict',
    ...(hasPublished ? ['ToGMAL'] : []),
    ...(resultsWithExpectation.length > 0 ? ['Expected', 'Result'] : []),
  ];
  const rows = results.map(({ prompt, truncated, baseline, adaptive, verdict, published, expected, met }) => [
    formatExcerpt(prompt, 44) + (truncated ? ' (cut)' : ''),
    formatDecimal(baseline.score),
    formatDecimal(adaptive.score),
    adaptive.risk,
    verdict.unfamiliar ? 'unknown' : verdict.risk,
    ...(hasPublished
      ? [published ? `${formatDecimal(published.baseline)} → ${formatDecimal(published.adaptive)}` : '']
      : []),
    ...(resultsWithExpectation.length > 0
      ? [formatExcerpt(expected ?? '', 44), met === null ? '' : met ? 'met' : 'MISSED']
      : []),
  ]);
  const [{ preset, bank }] = results;
  const summary =
    resultsWithExpectation.length === 0
      ? 'No case has an expectation'
      : `${resultsWithExpectation.filter(({ met }) => met).length} of ${resultsWithExpectation.length} expectations met`;
  const settings = `preset ${preset.name}${preset.modified ? ', changed by flags' : ''}`;
  return `${formatTable(header, rows)}\n\n${sanitizeText([summary, settings, bank === 'full' ? 'full bank' : 'built-in summary'].join(' · '))}`;
}
