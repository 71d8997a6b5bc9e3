// The schemas, limits and checks of operations' inputs that other layers apply before they call.
export { MAX_PROMPT_LENGTH, promptSchema, scoringOptionsSchema } from '../features/assess/request.ts';
export { SCORE_NAMES } from '../features/score-file/view.ts';
