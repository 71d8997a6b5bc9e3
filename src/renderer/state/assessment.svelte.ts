import type { Assessment } from '../../core/scoring/assessment.ts';

class AssessmentState {
  /** The assessment shown on the Assess screen, for screens that plot it with other prompts. */
  current: Assessment | undefined = $state.raw();
}

export const assessmentState = new AssessmentState();
