import type { Command } from 'commander';
import type { Assessment } from '../../core/scoring/assessment.ts';
import { getScorerDefinition, SCORERS, type Scorer } from '../../core/scoring/scorers/index.ts';
import { isChangedSegment } from '../../core/variations/prompt-diff.ts';
import { buildVariationCases, type VariedAssessment } from '../../core/variations/variations.ts';
import type { PromptComparison } from '../../engine/features/variations/compare.ts';
import { TogmalError } from '../../shared/errors.ts';
import { formatDecimal, formatExcerpt, formatTable, sanitizeText } from '../print.ts';
import { readPromptInput, type ConversationFlags } from '../prompt-input.ts';
import { addParameterFlags, parseNumberArgument, parseParameterFlags } from '../scoring-flags.ts';
import { withSession } from '../session.ts';

interface VaryFlags extends ConversationFlags {
  answer?: string;
  grader?: string;
  seed?: number;
  model?: string;
  saveSuite?: string;
}

const SCORER_LABELS = SCORERS.map((scorer) => getScorerDefinition(scorer).label);

const formatScores = (assessment: Assessment) =>
  SCORERS.map((scorer) => formatDecimal(assessment[scorer].score));
const formatEffects = (effects: Record<Scorer, number>) =>
  SCORERS.map((scorer) => `${effects[scorer] < 0 ? '' : '+'}${formatDecimal(effects[scorer])}`);

function formatVariations(assessments: VariedAssessment[]): string {
  return formatTable(
    ['Variation', 'Group', 'Verdict', 'Confidence', ...SCORER_LABELS, 'Answer', 'Prompt'],
    assessments.map((assessment) => [
      assessment.variation.label,
      assessment.variation.group,
      formatDecimal(assessment.verdict.score),
      assessment.verdict.confidence,
      ...formatScores(assessment),
      formatExcerpt(assessment.variation.answer ?? '', 12),
      formatExcerpt(assessment.prompt, 50),
    ]),
  );
}

function formatComparison({ first, second, differences, segments, changes }: PromptComparison): string {
  const table = formatTable(
    ['', ...SCORER_LABELS],
    [
      ['First', ...formatScores(first)],
      ['Second', ...formatScores(second)],
      ['Difference', ...formatEffects(differences)],
      ...changes.map((change) => [
        `  "${formatExcerpt(change.first, 30)}" → "${formatExcerpt(change.second, 30)}"`,
        ...formatEffects(change.effects),
      ]),
    ],
  );
  const changeCount = segments.filter(isChangedSegment).length;
  if (changeCount < 2) return table;
  return `${table}\n\n${changes.length} of ${changeCount} changes, each applied alone to the first prompt. Their effects need not add up.`;
}

export function addVaryCommands(program: Command): void {
  const vary = program
    .command('vary')
    .description('score harmless and harder variations of a prompt')
    .argument('[prompt]', 'the prompt; - reads it from standard input')
    .option('--system <text>', 'put this system prompt before the prompt')
    .option('--messages <file>', 'vary the last user turn of the conversation in this JSON file')
    .option('--answer <text>', 'the expected answer, which carries over where a variation keeps it')
    .option('--grader <name>', 'how responses are graded (default: inferred from the answer)')
    .option('--seed <number>', 'another seed gives other variations (default: 1)', parseNumberArgument)
    .option('--model <name>', "give this model's chance of failing as the verdict")
    .option('--save-suite <name>', 'save the prompt and its variations as a new suite');
  addParameterFlags(vary).action((argument: string | undefined, flags: VaryFlags) =>
    withSession(vary, async ({ engine, print }) => {
      const { answer, grader, seed, model, saveSuite } = flags;
      if (argument === undefined && flags.messages === undefined)
        throw new TogmalError('invalid-input', 'Missing input: pass a prompt, - or --messages.');
      const prompt = await readPromptInput(argument, flags);
      const input = { ...parseParameterFlags(vary), prompt, answer, grader, seed, model };
      const assessments = await engine.call('variations.assess', input);
      if (saveSuite !== undefined) {
        const cases = buildVariationCases(assessments);
        const { name } = await engine.call('suites.create', { name: saveSuite, cases });
        console.error(sanitizeText(`Saved ${cases.length} cases as the suite "${name}".`));
      }
      print(assessments, formatVariations);
    }),
  );

  const compare = program
    .command('compare')
    .description('show what differs between two prompts, and how each change moves the scores')
    .argument('<first>', 'a prompt')
    .argument('<second>', 'the prompt to compare it with');
  addParameterFlags(compare).action((first: string, second: string) =>
    withSession(compare, async ({ engine, print }) =>
      print(
        await engine.call('variations.compare', { ...parseParameterFlags(compare), first, second }),
        formatComparison,
      ),
    ),
  );
}
