/** The notice that every interface shows for an assessment whose `truncated` is true. */
export const TRUNCATION_NOTE =
  'The prompt is longer than 256 tokens (about 190 words), so part of it was cut before finding its topic and neighbours.';
