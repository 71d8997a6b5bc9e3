import { TogmalError } from '../../shared/errors.ts';
import { getOptionLetter } from '../prompts/question.ts';
import { listOptions, type GradableItem } from './grade.ts';

/**
 * Many data sets give the right option by its index. If every answer of the multiple-choice `items` is one, replaces
 * each with its letter, in place, and returns the first option's index. Throws if that could be 0 or 1.
 */
export function convertOptionIndices(items: readonly GradableItem[]): number | undefined {
  const choices = items.flatMap((item) => {
    const options = item.answer && (item.grader ?? 'choice') === 'choice' ? listOptions(item.prompt) : [];
    return options.length === 0
      ? []
      : [{ item, options, index: /^\d+$/.test(item.answer ?? '') ? Number(item.answer) : NaN }];
  });
  const areIndices = choices.every(({ options, index }) => index <= options.length);
  if (!areIndices || choices.every(({ options, index }) => options.includes(String(index)))) return undefined;
  const hasZero = choices.some(({ index }) => index === 0);
  if (hasZero === choices.some(({ options, index }) => index === options.length)) {
    throw new TogmalError(
      'invalid-input',
      "The answers look like the options' indices, but do not show whether they start at 0 or 1. Write them as letters.",
    );
  }
  const firstIndex = hasZero ? 0 : 1;
  for (const { item, index } of choices) item.answer = getOptionLetter(index - firstIndex);
  return firstIndex;
}
