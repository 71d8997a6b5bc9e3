import type { Assessment } from '../../../core/scoring/assessment.ts';
import { mapScorers, type Scorer } from '../../../core/scoring/scorers/index.ts';
import {
  applyChange,
  diffPrompts,
  isChangedSegment,
  type DiffSegment,
} from '../../../core/variations/prompt-diff.ts';
import { TogmalError } from '../../../shared/errors.ts';
import { assessPrompt, type AssessAccess } from '../assess/assess.ts';
import type { ScoringOptions } from '../assess/request.ts';

/** Each scored change costs one embedding. */
const MAX_SCORED_CHANGE_COUNT = 12;

export interface ScoredChange extends DiffSegment {
  /** The change in each score when only this segment of the first prompt is replaced. */
  effects: Record<Scorer, number>;
}

export interface PromptComparison {
  first: Assessment;
  second: Assessment;
  /** Each score of `second` minus that of `first`. */
  differences: Record<Scorer, number>;
  segments: DiffSegment[];
  /** The longest `MAX_SCORED_CHANGE_COUNT` changed segments, in the order of the text. */
  changes: ScoredChange[];
}

export async function comparePrompts(
  context: AssessAccess,
  {
    first: firstPrompt,
    second: secondPrompt,
    ...options
  }: ScoringOptions & { first: string; second: string },
  signal?: AbortSignal,
): Promise<PromptComparison> {
  const assessText = (prompt: string) => {
    if (signal?.aborted) throw new TogmalError('cancelled', 'The comparison was cancelled.');
    return assessPrompt(context, { ...options, prompt, seen: [], allModels: false });
  };
  const [first, second] = [await assessText(firstPrompt), await assessText(secondPrompt)];
  const subtractFirst = (other: Assessment) =>
    mapScorers((_, scorer) => other[scorer].score - first[scorer].score);
  const segments = diffPrompts(firstPrompt, secondPrompt);
  const getLength = (segment: DiffSegment) => segment.first.length + segment.second.length;
  const longest = segments
    .filter(isChangedSegment)
    .sort((a, b) => getLength(b) - getLength(a))
    .slice(0, MAX_SCORED_CHANGE_COUNT);
  const changes: ScoredChange[] = [];
  for (const segment of segments.filter((candidate) => longest.includes(candidate))) {
    const changed = longest.length === 1 ? second : await assessText(applyChange(segments, segment));
    changes.push({ ...segment, effects: subtractFirst(changed) });
  }
  return { first, second, differences: subtractFirst(second), segments, changes };
}
