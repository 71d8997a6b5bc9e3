import { RISK_THRESHOLDS, RISK_LEVELS, type Risk } from '../../../core/scoring/risk.ts';

const LEVEL_BOUNDARIES = [0, ...RISK_THRESHOLDS, 1];

/** Each risk level's difficulty range as text, such as "0.3–0.5". */
export const LEVEL_RANGES = Object.fromEntries(
  RISK_LEVELS.map((level, index) => [level, `${LEVEL_BOUNDARIES[index]}–${LEVEL_BOUNDARIES[index + 1]}`]),
) as Record<Risk, string>;
