import type { Command } from 'commander';
import type { ObservedOutcome } from '../../core/predictor/prediction-interval.ts';
import { TRUNCATION_NOTE } from '../../core/prompts/truncation.ts';
import type { Assessment } from '../../core/scoring/assessment.ts';
import { roundPenalties } from '../../core/scoring/rounding.ts';
import { getScorerDefinition, SCORERS, type Scorer } from '../../core/scoring/scorers/index.ts';
import { describeTaskKind } from '../../core/scoring/task-kinds.ts';
import { TogmalError } from '../../shared/errors.ts';
import {
  formatDecimal,
  formatExcerpt,
  formatRoundedPercent,
  sanitizeText,
  formatTable,
  formatRatedScore,
} from '../print.ts';
import { readPromptInput, type ConversationFlags } from '../prompt-input.ts';
import { addParameterFlags, parseNumberArgument, parseParameterFlags } from '../scoring-flags.ts';
import { withSession } from '../session.ts';
import { addFileFlags, parseFileFlags, runScoreFileCommand } from './score-file.ts';

interface ScoreFlags extends ConversationFlags {
  domain?: string;
  model?: string;
  coverage?: number;
  allModels?: boolean;
  seen?: ObservedOutcome[];
}

export function addScoreCommand(program: Command): void {
  const command = program
    .command('score')
    .description('say how likely models are to fail a prompt')
    .argument('[prompt]', 'the prompt; - reads it from standard input')
    .option('--system <text>', 'put this system prompt before the prompt, or before each prompt of --file')
    .option(
      '--messages <file>',
      'score the conversation in this JSON file of {role, content} messages; - for standard input',
    )
    .option('--domain <name>', "take neighbours from this domain only, and use the domain's own settings")
    .option('--model <name>', "give this model's chance of failing as the verdict")
    .option(
      '--seen <model=pass|fail>',
      'update the score with an outcome that you have seen (repeatable)',
      parseObservedOutcome,
    )
    .option('--all-models', "with --json, give every model's chance of failing")
    .option(
      '--coverage <fraction>',
      'the fraction of questions that the range covers (default 0.8)',
      parseNumberArgument,
    );

  addParameterFlags(addFileFlags(command)).action(
    (
      argument: string | undefined,
      { domain, model, coverage, seen: observed, system, messages, allModels }: ScoreFlags,
    ) =>
      withSession(command, async (session) => {
        const options = { ...parseParameterFlags(command), domain, model, coverage };
        const fileFlags = parseFileFlags(command);
        if (fileFlags) return runScoreFileCommand(session, fileFlags, options, system);
        if (argument === undefined && messages === undefined)
          throw new TogmalError(
            'invalid-input',
            'Missing input: pass a prompt, - to read one from standard input, --messages or --file.',
          );
        const prompt = await readPromptInput(argument, { system, messages });
        const assessment = await session.engine.call('assess', {
          ...options,
          prompt,
          seen: observed,
          allModels,
        });
        if (session.verbose && assessment.diagnostics) console.error(assessment.diagnostics);
        session.print(assessment, formatAssessment);
      }),
  );
}

function parseObservedOutcome(argument: string, previous: ObservedOutcome[] = []): ObservedOutcome[] {
  const [, model, outcome] = /^(.+)=(pass|fail)$/i.exec(argument) ?? [];
  if (!model)
    throw new TogmalError('invalid-input', `--seen takes MODEL=pass or MODEL=fail, not "${argument}".`);
  return [...previous, { model, passed: outcome.toLowerCase() === 'pass' }];
}

function formatAssessment(assessment: Assessment): string {
  const { verdict, adaptive, calibrated, neighbors, preset } = assessment;
  const { penalties } = adaptive;
  const [lowSimilarity, variance, lowAverage] = roundPenalties(
    { baseline: assessment.baseline.score, penalties },
    3,
  );
  const details: Partial<Record<Scorer, string>> = {
    baseline: `the ${neighbors.length} nearest`,
    adaptive: `+${formatDecimal(lowSimilarity)} low similarity, +${formatDecimal(variance)} variance, +${formatDecimal(lowAverage)} low average`,
    calibrated: `${formatRoundedPercent(calibrated.coverage)} range ${formatDecimal(calibrated.low)} to ${formatDecimal(calibrated.high)}`,
  };
  const settings = [
    preset.name,
    preset.override && `${preset.override} settings`,
    preset.modified && 'changed by flags',
  ];
  return [
    sanitizeText(
      [
        verdict.unfamiliar ? verdict.text : `${verdict.risk}  ${verdict.text}`,
        `Confidence: ${verdict.confidence}. ${verdict.reason}`,
        verdict.caution.raised && `Caution: ${verdict.caution.reason}`,
        ...assessment.taskKinds.map((match) => `Resembles ${match.kind}: ${describeTaskKind(match)}.`),
        assessment.truncated && TRUNCATION_NOTE,
      ]
        .filter(Boolean)
        .join('\n'),
    ),
    formatTable(
      ['Scorer', 'Score', 'Level', 'From'],
      SCORERS.map((scorer) => [
        getScorerDefinition(scorer).label,
        formatRatedScore(assessment[scorer].score),
        assessment[scorer].risk,
        details[scorer] ?? '',
      ]),
    ),
    formatTable(
      ['Similarity', 'Difficulty', 'Source', 'Neighbour'],
      neighbors.map((neighbor) => [
        formatDecimal(neighbor.similarity),
        formatDecimal(neighbor.difficulty),
        neighbor.source,
        formatExcerpt(neighbor.text),
      ]),
    ),
    sanitizeText(
      [
        `Familiarity ${formatRoundedPercent(assessment.familiarity)}`,
        `domain ${assessment.domain}`,
        `preset ${settings.filter(Boolean).join(', ')}`,
        assessment.bank === 'full' ? 'full bank' : 'built-in summary',
      ].join(' · '),
    ),
  ].join('\n\n');
}
