import { diffWordsWithSpace } from 'diff';

/** A span of two prompts: common to both if `first` equals `second`, otherwise a replacement. */
export interface DiffSegment {
  first: string;
  second: string;
}

/** In tokens. Bounds the quadratic cost of Myers' algorithm; beyond it the prompts are one replacement. */
const MAX_EDIT_LENGTH = 1_000;

export const isChangedSegment = ({ first, second }: DiffSegment): boolean => first !== second;

/** A word-level diff. Changes that are separated only by whitespace are merged into one segment. */
export function diffPrompts(first: string, second: string): DiffSegment[] {
  const changes = diffWordsWithSpace(first, second, { maxEditLength: MAX_EDIT_LENGTH });
  if (!changes) return [{ first, second }];
  const segments: DiffSegment[] = [];
  let openSegment: DiffSegment | undefined;
  for (const [index, { value, added, removed }] of changes.entries()) {
    const isGap = openSegment !== undefined && value.trim() === '' && index < changes.length - 1;
    if (!added && !removed && !isGap) {
      segments.push({ first: value, second: value });
      openSegment = undefined;
      continue;
    }
    if (!openSegment) segments.push((openSegment = { first: '', second: '' }));
    if (!added) openSegment.first += value;
    if (!removed) openSegment.second += value;
  }
  return segments;
}

/** The first prompt with only `change`, an element of `segments`, applied. */
export const applyChange = (segments: readonly DiffSegment[], change: DiffSegment): string =>
  segments.map((segment) => (segment === change ? segment.second : segment.first)).join('');
