export const RISK_LEVELS = ['MINIMAL', 'LOW', 'MODERATE', 'HIGH', 'CRITICAL'] as const;

export type Risk = (typeof RISK_LEVELS)[number];

/** `RISK_THRESHOLDS[i]` is the inclusive upper bound of `RISK_LEVELS[i]`. */
export const RISK_THRESHOLDS = [0.3, 0.5, 0.7, 0.9] as const;

/** ToGMAL's labels for the same five levels, when applied to a question's difficulty. */
export const DIFFICULTY_LABELS = ['Easy', 'Moderate', 'Hard', 'Expert', 'Nearly_Impossible'] as const;

/** Index in `RISK_LEVELS` of the level of `score`. */
export function getRiskIndex(score: number): number {
  return score > RISK_THRESHOLDS[1]
    ? 2 + Number(score > RISK_THRESHOLDS[2]) + Number(score > RISK_THRESHOLDS[3])
    : Number(score > RISK_THRESHOLDS[0]);
}

export function getRiskLevel(score: number): Risk {
  return RISK_LEVELS[getRiskIndex(score)];
}

export interface RatedScore {
  score: number;
  risk: Risk;
}

export function rateScore(score: number): RatedScore {
  return { score, risk: getRiskLevel(score) };
}
