// Finds a system prompt that was pasted in front of a request as plain text.

const ROLE_NOUN =
  'assistant|ai|bot|chatbot|model|llm|agent|expert|tutor|teacher|professor|advis[eo]r|specialist|professional|consultant|coach|mentor|engineer|developer|programmer|analyst|scientist|mathematician|historian|writer|editor|translator|representative|guide|helper|companion|librarian|copilot|helpful|friendly|knowledgeable|chatgpt|claude';

/** The first sentence of a system prompt: a persona, a heading, or a frame for the question that follows. */
const OPENING = new RegExp(
  [
    String.raw`^[#*\s]*(?:you are|you['’]re|(?:you will |i want you to |please )?(?:act|acting) as|pretend (?:to be|you)|imagine you)\b(?! (?:given|\w+ing)\b)[^.\n]{0,120}\b(?:${ROLE_NOUN})\b`,
    String.raw`^[#*\s[<]*(?:system(?: prompt| message| instructions?)?|instructions?|role|persona)[\]>*]*(?::?\s*\n|:\s*you\b|(?<=[\]>]):)`,
    String.raw`^your (?:role|job) is\b`,
    String.raw`^(?:the following is a|below is an?) (?:conversation|instruction)`,
    String.raw`^(?:please )?answer (?:the (?:following|next) question|the question below|(?:briefly|concisely|accurately|clearly))[^.:\n]{0,60}[.:]\s`,
  ].join('|'),
  'i',
);

/** A sentence that tells the model how to behave, rather than what to do now. */
const STANDING_INSTRUCTION =
  /^(?:#|[-*•\s\d.)]*(?:you\b|your\b|always\b|never\b|be\b|do not\b|don['’]t\b|avoid\b|keep\b|stay\b|remain\b|maintain\b|respond\b|reply\b|follow\b|prefer\b|refuse\b|decline\b|ensure\b|think\b|answer (?:all|any|every|each|the user|questions|in|with|\w+ly)\b|(?:if|when) (?:you|asked|unsure|(?:a|the) (?:user|customer|student|question|request))|users?\b))/i;

/** A word that marks where the request begins: "Question: ...". */
const REQUEST_LABEL =
  /^[#*\s[-]*(?:(?:user|customer|student)(?:['’]s)? ?)?(?:question|query|request|message|task|input|user|human|q)[*\]]*:\**\s*/i;

/** After this many characters of preamble, a short last paragraph is the request, whatever comes between. */
const LONG_PREAMBLE_LENGTH = 600;
const MAX_FINAL_REQUEST_LENGTH = 400;

const SENTENCE_BOUNDARY = /(?<=[.!?])\s+(?=\S)|\n\s*/g;
const PARAGRAPH_BOUNDARY = /\n[^\S\n]*\n\s*/g;

const listStarts = (text: string, boundary: RegExp) =>
  Array.from(text.matchAll(boundary), (match) => match.index + match[0].length).filter(
    (start) => start < text.length,
  );

function findRequestStart(text: string): number {
  const isInstructionAt = (start: number) => STANDING_INSTRUCTION.test(text.slice(start, start + 80));
  const sentenceStarts = listStarts(text, SENTENCE_BOUNDARY);
  const labeledStart = sentenceStarts.findLast((start) => REQUEST_LABEL.test(text.slice(start, start + 80)));
  if (labeledStart !== undefined) return labeledStart;

  const lastParagraphStart = listStarts(text, PARAGRAPH_BOUNDARY).at(-1);
  const lastStart = lastParagraphStart ?? sentenceStarts.at(-1) ?? 0;
  const firstStart = sentenceStarts.find((start) => !isInstructionAt(start)) ?? lastStart;
  if (isInstructionAt(lastStart) || text.length - lastStart > MAX_FINAL_REQUEST_LENGTH) return firstStart;
  // A standing instruction in a paragraph before the last shows that the preamble runs on to there.
  const hasLaterInstruction =
    lastParagraphStart !== undefined &&
    sentenceStarts.some((start) => start > firstStart && start < lastStart && isInstructionAt(start));
  return hasLaterInstruction || lastStart >= LONG_PREAMBLE_LENGTH ? lastStart : firstStart;
}

/** `request` is `text` itself unless that opens like a system prompt. */
export function splitPreamble(text: string): { preamble: string; request: string } {
  const start = OPENING.test(text.slice(0, 200)) ? findRequestStart(text) : 0;
  const request = text.slice(start).replace(REQUEST_LABEL, '');
  return start === 0 || request.trim() === ''
    ? { preamble: '', request: text }
    : { preamble: text.slice(0, start).trim(), request };
}
