// Rebuilds a question from a row of lm-evaluation-harness: its document, and the requests made from it.
import { PROMPT_COLUMN_NAMES } from '../../../../core/prompts/prompt-column-names.ts';
import { splitOptions } from '../../../../core/prompts/question.ts';
import { type Cell, type Cells, getCellText, isRecord } from '../../../tables/cell.ts';
import { findColumn } from '../../../tables/column-names.ts';
import { appendOptions, extractOptions, extractPrompt } from '../../../tables/prompt-cell.ts';

const QUESTION_FIELDS = [
  'question',
  ...PROMPT_COLUMN_NAMES,
  'question stem',
  'goal',
  'ctx',
  'sentence',
  'inputs',
];
const OPTION_FIELDS = ['choices', 'options', 'endings'];
const NUMBERED_OPTION_PATTERN = /^(option|choice|sol|ending|answer|op)[ _]?[\da-j]$/i;
const NON_QUESTION_FIELD_PATTERN =
  /^(answer(.?key)?|label|target|gold|solution|subject|category|type|.*id|idx)$/i;
/** A shorter field may occur in the instructions or a few-shot example by chance. */
const MIN_ANCHOR_LENGTH = 20;

const getChildren = (cell: Cell | undefined) =>
  (typeof cell === 'object' && cell !== null ? Object.values(cell) : []) as Cell[];

/** The first string in `argument`. For a request it is the context, with any system prompt and few-shot examples. */
function getFirstText(argument: Cell | undefined): string {
  return typeof argument === 'object' && argument !== null
    ? getFirstText(getChildren(argument)[0])
    : extractPrompt(argument);
}

/** The continuations that a multiple-choice task scores after `context`; empty if they are only letters. */
function getContinuations(requests: Cell[], context: string): string[] {
  const texts = requests
    .filter((request) => getFirstText(request) === context)
    .flatMap((request) =>
      getChildren(request)
        .slice(1, 2)
        .filter((cell) => typeof cell === 'string')
        .map(getCellText),
    );
  return texts.every((text) => /^\(?[A-Z]\)?\.?$/.test(text)) ? [] : texts;
}

/** The texts in `doc` at any depth, by field name. */
function listTextFields(doc: Cells): [name: string, text: string][] {
  return Object.entries(doc).flatMap(([name, value]): [string, string][] => {
    if (OPTION_FIELDS.includes(name) || NON_QUESTION_FIELD_PATTERN.test(name)) return [];
    return [value].flat().flatMap((item): [string, string][] => {
      if (isRecord(item)) return listTextFields(item);
      return typeof item === 'string' && getCellText(item) ? [[name, getCellText(item)]] : [];
    });
  });
}

/** The part of `context` from the first to the last of `fields`; undefined if no field anchors it. */
function findFieldSpan(
  context: string,
  fields: [string, string][],
): { text: string; rest: string } | undefined {
  const spans = fields.flatMap(([name, text]) => {
    const start = context.lastIndexOf(text);
    const isAnchor = text.length >= MIN_ANCHOR_LENGTH || findColumn([name], QUESTION_FIELDS) !== undefined;
    const isWord = !/\w/.test((context[start - 1] ?? '') + (context[start + text.length] ?? ''));
    return start >= 0 && (isAnchor || (isWord && text.length > 1))
      ? { start, end: start + text.length, isAnchor }
      : [];
  });
  const anchors = spans.filter(({ isAnchor }) => isAnchor);
  if (anchors.length === 0) return undefined;
  // Blank lines separate the few-shot examples, and the question comes last.
  const blockStart = context.lastIndexOf('\n\n', Math.min(...anchors.map(({ start }) => start)));
  const blockSpans = spans.filter(({ start }) => start >= blockStart);
  const start = Math.min(...blockSpans.map((span) => span.start));
  const fieldEnd = Math.max(...blockSpans.map((span) => span.end));
  // A template that combines fields asks its question on the line of the last one.
  const isCombined = blockSpans.every((span) => span.start > start || span.end < fieldEnd);
  const end = isCombined ? `${context}\n`.indexOf('\n', fieldEnd) : fieldEnd;
  return { text: context.slice(start, end), rest: context.slice(end) };
}

/** Every field and option of `doc` that the model was sent, without the instructions and few-shot examples. */
export function extractHarnessPrompt(doc: Cells, requestArguments: Cell | undefined): string {
  const requests = getChildren(requestArguments);
  const context = getFirstText(requests[0]);
  const fields = listTextFields(doc);
  const span = findFieldSpan(context, fields);
  const questionField = findColumn(
    fields.map(([name]) => name),
    QUESTION_FIELDS,
  );
  // In a cloze task the options are part of the contexts, so no context holds the whole question.
  const isCloze = requests.some((request) => ![context, ''].includes(getFirstText(request)));
  const namedText = fields.find(([name]) => name === questionField)?.[1];
  const text =
    (isCloze ? namedText : undefined) ?? span?.text ?? namedText ?? context.split('\n\n').at(-1) ?? '';
  if (splitOptions(text).options.length > 0) return text;
  const optionLists = [
    extractOptions(doc[findColumn(Object.keys(doc), OPTION_FIELDS) ?? '']),
    // The last line is the cue for the answer.
    splitOptions(`?${span?.rest.replace(/\n[^\n]*$/, '') ?? ''}`).options,
    getContinuations(requests, context),
    fields.filter(([name]) => NUMBERED_OPTION_PATTERN.test(name)).map(([, option]) => option),
  ];
  return appendOptions(text, [...(optionLists.find((options) => options.length > 1) ?? [])]);
}
