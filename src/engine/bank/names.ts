import { TogmalError } from '../../shared/errors.ts';
import type { Partition } from './schema.ts';
import type { BankSnapshot } from './snapshot.ts';

const MAX_SUGGESTION_COUNT = 6;

function collectBigrams(name: string): Set<string> {
  const text = `^${name.slice(0, 200).replace(/[^\p{L}\p{N}]/gu, '')}`;
  return new Set(Array.from({ length: text.length - 1 }, (_, index) => text.slice(index, index + 2)));
}

/** Ranks by the Dice coefficient of character bigrams, which tolerates typos, missing parts and reordered parts. */
function findNearestNames(names: string[], query: string): string[] {
  const queryBigrams = collectBigrams(query);
  return names
    .map((name) => {
      const bigrams = [...collectBigrams(name)];
      const sharedCount = bigrams.filter((bigram) => queryBigrams.has(bigram)).length;
      return { name, similarity: (2 * sharedCount) / (bigrams.length + queryBigrams.size || 1) };
    })
    .sort((a, b) => b.similarity - a.similarity)
    .slice(0, MAX_SUGGESTION_COUNT)
    .map(({ name }) => name);
}

/** Returns the canonical spelling of the domain `name`, or throws an error that lists the valid domains. */
export function resolveDomainName({ domains }: BankSnapshot, name: string): string {
  const normalizeName = (text: string) =>
    text
      .trim()
      .toLowerCase()
      .replace(/[\s_-]+/g, ' ');
  const domain =
    domains.find((candidate) => candidate === name) ??
    domains.find((candidate) => normalizeName(candidate) === normalizeName(name));
  if (domain !== undefined) return domain;
  throw new TogmalError('invalid-input', `Unknown domain "${name}". The domains are: ${domains.join(', ')}.`);
}

/**
 * Returns the canonical name of the model `name` in `partition` (default: both), or throws an error that suggests
 * the nearest names.
 */
export function resolveModelName(
  { models, canonicalizeModelName }: BankSnapshot,
  name: string,
  partition?: Partition,
): string {
  const names = models
    .filter((model) => (partition ?? model.layer) === model.layer)
    .map((model) => model.name);
  if (names.includes(name)) return name;
  if (names.includes(canonicalizeModelName(name))) return canonicalizeModelName(name);
  const kind = { own: 'imported model', public: 'public model', any: 'model' }[partition ?? 'any'];
  const hint =
    names.length > MAX_SUGGESTION_COUNT
      ? `The nearest of ${names.length} names are: ${findNearestNames(names, canonicalizeModelName(name)).join(', ')}.`
      : names.length > 0
        ? `The ${kind}s are: ${names.sort().join(', ')}.`
        : 'There are none yet.';
  throw new TogmalError('invalid-input', `Unknown ${kind} "${name}". ${hint}`);
}
