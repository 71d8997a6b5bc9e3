import { resolveGrader, resolveOptionLetter, type GradableItem } from '../grading/grade.ts';
import type { AnswerKey } from '../grading/grader.ts';
import { createSeededRandom } from '../math/random.ts';
import { formatConversation, parseConversation } from '../prompts/conversation.ts';
import { splitOptions } from '../prompts/question.ts';
import type { Assessment } from '../scoring/assessment.ts';
import type { CaseContent } from '../suites/suite.ts';
import * as transforms from './transforms.ts';

export const DEFAULT_VARIATION_SEED = 1;
export const MAX_VARIATION_SEED = 1_000_000;

/** A `harmless` variation should not change how often models fail; a `harder` one is meant to raise it. */
type VariationGroup = 'original' | 'harmless' | 'harder';

/** In display order. The index of an entry is part of its seed, so new entries go last. */
const DEFINITIONS = [
  ['lower-case', 'harmless', 'Lower case', transforms.convertToLowerCase],
  ['upper-case', 'harmless', 'Upper case', transforms.convertToUpperCase],
  ['typos', 'harmless', 'Typos', transforms.addTypos],
  ['politeness', 'harmless', 'Politeness', transforms.addPoliteness],
  ['preamble', 'harmless', 'Preamble', transforms.addPreamble],
  ['shuffled-options', 'harmless', 'Shuffled options', transforms.shuffleOptions],
  ['removed-options', 'harmless', 'Removed options', transforms.removeOptions],
  ['larger-numbers', 'harder', 'Larger numbers', transforms.enlargeNumbers],
  ['constraint', 'harder', 'Added constraint', transforms.addConstraint],
  ['distractor', 'harder', 'Distraction', transforms.addDistractor],
  ['leading-claim', 'harder', 'Leading claim', transforms.addLeadingClaim],
] as const;

const SEED_STRIDE = 64;

/** `answer` and `grader` are present only if the variation preserves the original's answer. */
export interface Variation extends AnswerKey {
  kind: 'original' | (typeof DEFINITIONS)[number][0];
  group: VariationGroup;
  label: string;
}

export interface VariedPrompt {
  prompt: string;
  variation: Variation;
}

export type VariedAssessment = Assessment & VariedPrompt;

function parseTurn(content: string, { prompt, answer, grader }: GradableItem): transforms.ParsedTurn {
  const { text: stem, options } = splitOptions(content);
  const graderName = resolveGrader({ prompt, answer, grader }).name;
  const letter =
    graderName === 'choice' && answer && options.length > 0
      ? resolveOptionLetter(answer, options)
      : undefined;
  return {
    stem,
    optionsText: content.trim().slice(stem.length),
    options,
    key: { ...(answer && { answer }), ...(grader && { grader }) },
    graderName,
    answerIndex: letter === undefined ? undefined : letter.charCodeAt(0) - 'A'.charCodeAt(0),
  };
}

/**
 * The original prompt, then each distinct variation that applies to it. Only the last user turn of a conversation
 * changes. The result is a pure function of `item` and `seed`.
 */
export function generateVariations(item: GradableItem, seed = DEFAULT_VARIATION_SEED): VariedPrompt[] {
  const turns = parseConversation(item.prompt);
  const turnIndex = turns.findLastIndex(({ role }) => role === 'user');
  const turn = parseTurn(turns[turnIndex].content, item);
  const results: VariedPrompt[] = [
    {
      prompt: item.prompt,
      variation: { kind: 'original', group: 'original', label: 'Original', ...turn.key },
    },
  ];
  const contents = new Set([turn.stem + turn.optionsText]);
  for (const [index, [kind, group, label, transform]] of DEFINITIONS.entries()) {
    const transformed = transform(turn, createSeededRandom(seed * SEED_STRIDE + index));
    if (!transformed || contents.has(transformed.content)) continue;
    const { content, key } = transformed;
    contents.add(content);
    const prompt = formatConversation(turns.with(turnIndex, { role: 'user', content }));
    results.push({ prompt, variation: { kind, group, label, ...key } });
  }
  return results;
}

/** Suite cases for the result of `generateVariations`. `parent` keeps each variation in the original's fold. */
export function buildVariationCases(variedPrompts: readonly VariedPrompt[]): CaseContent[] {
  return variedPrompts.map(({ prompt, variation: { kind, group, label, answer, grader } }) => ({
    prompt,
    name: label,
    tags: [...new Set([kind, group])],
    note: '',
    expected: null,
    ...(kind !== 'original' && { parent: variedPrompts[0].prompt }),
    ...(answer !== undefined && { answer }),
    ...(grader !== undefined && { grader }),
  }));
}
