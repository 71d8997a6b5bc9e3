import { computeGroupKey, computeIdentityKey, splitOptions } from '../prompts/question.ts';
import { isExpectationMet, type CaseScores, describeActualScores } from './expectation.ts';
import type { CaseContent } from './suite.ts';

export type LinkedCase = Pick<CaseContent, 'prompt' | 'expected' | 'name' | 'parent'>;

/** In a relation, refers to the case's own `parent`. */
export const PARENT_REFERENCE = 'parent';

/** Indices of the cases that a case refers to; undefined if it refers to none, or to one that is absent. */
export interface CaseLinks {
  related: number | undefined;
  parent: number | undefined;
}

export const getCaseReference = ({ name, prompt }: LinkedCase): string => name ?? prompt;

/** A reference matches another case's name, otherwise its prompt; exactly, otherwise ignoring case and spacing. */
export function resolveCaseLinks(cases: readonly LinkedCase[]): CaseLinks[] {
  const createLookup = (computeKey: (text: string) => string) => {
    let indicesByKey: Map<string, number[]> | undefined;
    return (reference: string) => {
      if (!indicesByKey) {
        indicesByKey = new Map();
        for (const field of ['name', 'prompt'] as const) {
          for (const [index, { [field]: text }] of cases.entries()) {
            if (text === undefined) continue;
            const key = computeKey(text);
            const indices = indicesByKey.get(key) ?? [];
            indices.push(index);
            indicesByKey.set(key, indices);
          }
        }
      }
      return indicesByKey.get(computeKey(reference)) ?? [];
    };
  };
  const [findExact, findNormalized] = [createLookup((text) => text), createLookup(computeIdentityKey)];

  return cases.map(({ expected, parent: parentReference }, index) => {
    const isOther = (candidate: number) => candidate !== index;
    const resolve = (reference: string) =>
      findExact(reference).find(isOther) ?? findNormalized(reference).find(isOther);
    const parent = parentReference === undefined ? undefined : resolve(parentReference);
    if (expected?.of !== 'relation') return { parent, related: undefined };
    const isToParent = expected.to === PARENT_REFERENCE && parentReference !== undefined;
    return { parent, related: isToParent ? parent : resolve(expected.to) };
  });
}

export interface CaseCheck {
  /** Null for a case without an expectation. */
  met: boolean | null;
  /** The actual scores, if the expectation is missed. */
  missReason: string | null;
}

/** `scores` is index-aligned with `cases`. */
export function checkExpectations(cases: readonly LinkedCase[], scores: readonly CaseScores[]): CaseCheck[] {
  return resolveCaseLinks(cases).map(({ related }, index) => {
    const { expected } = cases[index];
    if (!expected) return { met: null, missReason: null };
    const otherScores = related === undefined ? undefined : scores[related];
    const met = isExpectationMet(expected, scores[index], otherScores);
    return { met, missReason: met ? null : describeActualScores(expected, scores[index], otherScores) };
  });
}

/** Index of the first case whose relation refers to no other case, or -1. */
export function findUnresolvedRelation(cases: readonly LinkedCase[]): number {
  return resolveCaseLinks(cases).findIndex(
    ({ related }, index) => cases[index].expected?.of === 'relation' && related === undefined,
  );
}

/** `indices`, followed by every other case that their relations need, transitively. */
export function addRelatedCases(cases: readonly LinkedCase[], indices: readonly number[]): number[] {
  const links = resolveCaseLinks(cases);
  const included = new Set(indices);
  for (const index of included) included.add(links[index].related ?? index);
  return [...included];
}

/** Replaces the case at `index`, and updates the references to it if its name or prompt changed. */
export function replaceCase<Case extends LinkedCase>(
  cases: readonly Case[],
  index: number,
  replacement: Case,
): Case[] {
  const { name, prompt } = cases[index];
  if (name === replacement.name && prompt === replacement.prompt) return cases.with(index, replacement);
  const reference = getCaseReference(replacement);
  return resolveCaseLinks(cases).map(({ related, parent }, caseIndex) => {
    if (caseIndex === index) return replacement;
    const updated = { ...cases[caseIndex], ...(parent === index && { parent: reference }) };
    const { expected } = updated;
    if (related !== index || expected?.of !== 'relation') return updated;
    const isToParent = expected.to === PARENT_REFERENCE && parent === index;
    return isToParent ? updated : { ...updated, expected: { ...expected, to: reference } };
  });
}

/**
 * A group id for each of `cases`, by union-find. Cases share a group, and so a fold, if they have the same stem or
 * parent, or if one is the other's parent or is compared with it.
 */
export function groupCases(cases: readonly LinkedCase[]): Int32Array {
  const roots = Int32Array.from(cases.keys());
  const findRoot = (index: number) => {
    while (roots[index] !== index) index = roots[index] = roots[roots[index]];
    return index;
  };
  const firstIndexByKey = new Map<string, number>();
  resolveCaseLinks(cases).forEach(({ related, parent }, index) => {
    const sameStem = [cases[index].prompt, cases[index].parent ?? []].flat().map((text) => {
      const key = computeGroupKey(splitOptions(text).text) || text;
      if (!firstIndexByKey.has(key)) firstIndexByKey.set(key, index);
      return firstIndexByKey.get(key);
    });
    for (const other of [related, parent, ...sameStem]) roots[findRoot(other ?? index)] = findRoot(index);
  });
  return roots.map((_, index) => findRoot(index));
}
