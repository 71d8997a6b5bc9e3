import type { Assessment } from '../core/scoring/assessment.ts';
import type { Engine } from '../engine/api/engine.ts';

export const REDACTED_TEXT = '(one of your own rows; send the token to see its text)';

const isAssessment = (value: unknown): value is Assessment =>
  typeof value === 'object' && value !== null && 'neighbors' in value;

/** Wraps `engine` so that the assessments it returns hold no text of the user's rows. */
export function redactUserText(engine: Engine): Engine {
  const callUnchecked: Engine['callUnchecked'] = async (name, input, options) => {
    const result = await engine.callUnchecked(name, input, options);
    const assessments = [result].flat().filter(isAssessment);
    for (const neighbor of assessments.flatMap(({ neighbors }) => neighbors)) {
      if (neighbor.isOwn) neighbor.text = REDACTED_TEXT;
    }
    return result;
  };
  return { ...engine, callUnchecked, call: callUnchecked as Engine['call'] };
}
