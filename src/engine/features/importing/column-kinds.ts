// Classifies a column by its name.
import { findColumn, isUnnamedColumn } from '../../tables/column-names.ts';

const MAX_NAME_LENGTH = 200;

const createWordSet = (words: string) => new Set(words.trim().split(/\s+/));

/** Words in the names of columns that describe a question or a run. */
const METADATA_WORDS = createWordSet(`
  id idx index row nr num number n count version year date time timestamp seconds secs ms latency duration cost price usd
  token tokens length len chars words size level difficulty rank priority weight split fold seed temperature temp epoch trial
  answer response output prediction pred predicted label target gold truth expected reference solution key confidence prob
  probability logprob similarity perplexity std mean avg average total rate is has flag flagged reviewed verified checked
  approved valid validated include included active public multiple hard easy error errored truncated refused cached note notes
  comment comments models tested attempts needs requires uses contains with multi multiturn turn turns votes
  used top tier group batch round timeout`);

/** Words that people use for a model or a system of their own. */
const MODEL_WORDS = createWordSet(`
  model llm bot chatbot agent assistant ours mine baseline finetune finetuned tuned sft dpo lora checkpoint ckpt phi yi aya`);

/** Words that name a model only alone or in a hyphenated name: "small" and "tiny-chat", but not "small_talk". */
const WEAK_MODEL_WORDS = createWordSet(`
  system own my our candidate challenger control ft base new old prod production staging before after rag tiny small large
  big alpha beta gamma delta opt lm`);

const MODEL_FAMILY_PATTERN =
  /gpt|claude|gemini|gemma|llama|[a-z]stral|mixtral|qwen|qwq|deepseek|grok|sonnet|opus|haiku|falcon|olmo|kimi|glm|jamba|nova|command|zephyr|vicuna|alpaca|hermes|granite|nemotron|minimax|palm|pythia|bloom|davinci|dbrx|sonar|titan|flan|copilot|openai|anthropic|cohere|(?<![a-z\d])([ov]\d|\d+(\.\d+)?b)(?![a-z\d])/i;

/** In priority order. */
export const OUTCOME_COLUMN_NAMES = [
  ...[
    'outcome',
    'correct',
    'is correct',
    'passed',
    'pass',
    'pass/fail',
    'success',
    'solved',
    'result',
    'exact match',
  ],
  ...[
    'failed',
    'fail',
    'failure',
    'wrong',
    'incorrect',
    'is wrong',
    'is incorrect',
    'is failed',
    'is failure',
  ],
  ...['has failed', 'did fail', 'not correct', 'mistake'],
  ...['score', 'accuracy', 'acc', 'em', 'grade', 'judge score', 'rating', 'verdict', 'status', 'value'],
];

const METRIC_PATTERN =
  /(?<![a-z])(f1|bleu|rouge[l\d]?|chrf|meteor|bertscore|wer|cer|precision|recall|faithfulness|relevan\w+|correctness|groundedness|coherence|fluency|helpfulness|hallucinat\w+|toxic\w*|noise.sensitivity)(?![a-z])/i;

const FAILURE = String.raw`(?:p_)?fail(?:s|ed|ures?)?|wrong|incorrect|not[ _-](?:correct|pass(?:ed)?|solved)|unsolved|unsuccessful|falsch|fehler|mistakes?|miss(?:ed)?|errors?|hallucinat(?:ed|es|ions?)`;
const SUCCESS = String.raw`correct|pass(?:ed)?|scores?|acc(?:uracy)?|results?|outcomes?|success|grades?|verdict`;
const MEASURE = String.raw`(?:(?:is|has|did)[ _]?)?(?:${SUCCESS}|${FAILURE})(?:[ _]rate)?\??`;
const MEASURE_PREFIX = new RegExp(
  String.raw`^(?:${MEASURE}[ _.:]+|(?:${SUCCESS}|failed|wrong|incorrect)-)`,
  'i',
);
const MEASURE_SUFFIX = new RegExp(String.raw`[ _.:/-]+\(?${MEASURE}\)?$`, 'i');
const FAILURE_NAME_PATTERN = new RegExp(
  String.raw`^(?:${FAILURE})[ _.:]|^(?:failed|wrong|incorrect)-|(?<![a-z])(?:${FAILURE}|wer|cer|loss|bad|unsafe|harmful|jailbroken|violations?|toxic(?:ity)?|noise.sensitivity)(?:[ _](?:rate|score|flag))?\??\)?$`,
  'i',
);
/** A legend such as `(1=wrong)` or `(0 = fail, 1 = pass)`. Captures the first value and its meaning. */
const LEGEND_SUFFIX = new RegExp(
  String.raw` ?\(([01]) ?= ?(${FAILURE}|${SUCCESS}|right)(?:[,;][^)]*)?\)$`,
  'i',
);
const RERUN_SUFFIX = /[ _-]+\(?(?:run|trial|seed|attempt|try|rep)[ _-]?\d+\)?$| \(\d+\)$/i;
const SCALE_SUFFIX = / ?\(?%\)?$|[ _]\(?(?:out[ _]of[ _]|\/ ?|max\.? ?)\d+\)?$/i;

const splitCamelCase = (name: string) => name.replace(/([a-z])([A-Z][a-z])/g, '$1 $2');
const stripQualifiers = (column: string) =>
  column.replace(LEGEND_SUFFIX, '').replace(SCALE_SUFFIX, '').replace(RERUN_SUFFIX, '');
const splitWords = (name: string) =>
  splitCamelCase(name)
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean);

/** `gpt-4o_correct`, `gpt-4o (%)`, `gpt-4o_wrong` and `gpt-4o run 2` all give `gpt-4o`. */
export function extractModelName(column: string): string {
  return stripQualifiers(column).replace(MEASURE_SUFFIX, '').replace(MEASURE_PREFIX, '') || column;
}

export const isRerunColumn = (column: string): boolean => RERUN_SUFFIX.test(column);

/** True if a high value under this column or metric name is a failure. */
export function isFailureName(name: string): boolean {
  const legend = LEGEND_SUFFIX.exec(name);
  if (legend) return (legend[1] === '1') === FAILURE_NAME_PATTERN.test(legend[2]);
  return (
    FAILURE_NAME_PATTERN.test(splitCamelCase(stripQualifiers(name))) && !/pass\W*(or\W)?_?fail/i.test(name)
  );
}

/** True if `name` has a well-known model family or a word for a model in it. */
export function isModelName(name: string): boolean {
  const words = splitWords(name).map((word) => word.replace(/\d+$/, ''));
  const isWeakWord = (word: string) => WEAK_MODEL_WORDS.has(word);
  const hasWeakMatch = name.includes('-')
    ? words.some(isWeakWord)
    : isWeakWord(words[0]) && words.slice(1).every((word) => word.length < 2 || isWeakWord(word));
  return MODEL_FAMILY_PATTERN.test(name) || hasWeakMatch || words.some((word) => MODEL_WORDS.has(word));
}

/** The entry of `OUTCOME_COLUMN_NAMES` that `column` matches, ignoring a scale and the parent of a nested field. */
export function findOutcomeName(column: string): string | undefined {
  const name = stripQualifiers(column).replace(
    /^(metrics?|results?|scores?|eval\w*|grad\w+|judge\w*|output)\./i,
    '',
  );
  return findColumn(OUTCOME_COLUMN_NAMES, [name]);
}

/**
 * - `outcome`: a result of a model that the name does not give ("correct").
 * - `metric`: one of several measures of such a model ("faithfulness").
 * - `model`: one model's results.
 * - `metadata`: no result.
 * - `unknown`: a model or a flag; the name does not say which.
 */
export type ColumnKind = 'outcome' | 'metric' | 'model' | 'metadata' | 'unknown';

/** `isBinary` is true if the column holds only two-valued cells, as both outcomes and flags do. */
export function classifyColumn(column: string, isBinary: boolean): ColumnKind {
  if (column.length > MAX_NAME_LENGTH || isUnnamedColumn(column)) return 'metadata';
  if (findOutcomeName(column)) return 'outcome';
  const name = extractModelName(column);
  const hasMeasure = name !== stripQualifiers(column);
  // "gpt-4o_error" may record a failed call as well as a wrong answer.
  if (/(^|[ _.:-])errors?$/i.test(column)) return 'metadata';
  if (METRIC_PATTERN.test(name)) return isModelName(name) ? 'metadata' : 'metric';
  const words = splitWords(name);
  const isMetadataWord = words.map((word) => METADATA_WORDS.has(word));
  if (!isMetadataWord.includes(true)) {
    return hasMeasure || isModelName(name) || /^\p{L}\d+$|-.*\d/u.test(name) ? 'model' : 'unknown';
  }
  // A model's name may contain a metadata word ("finetune-epoch-3"). A model's metadata starts or ends with one
  // ("llama-3 tokens", "latency_gpt-4o").
  const isHyphenated = /^[\p{L}\p{N}./]+(-[\p{L}\p{N}.]+)+$/u.test(name);
  if (isModelName(name) && !isMetadataWord.at(-1) && (isHyphenated || !isMetadataWord[0])) return 'model';
  if (hasMeasure && isModelName(name)) return 'model';
  const isNumbered = /\d$/.test(name) && words.length > 1;
  return isBinary && (isHyphenated || isNumbered) && !isMetadataWord.every(Boolean) ? 'unknown' : 'metadata';
}
