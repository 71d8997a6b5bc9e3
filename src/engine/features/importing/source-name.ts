import { PUBLIC_SOURCES } from '../../datasets/benchmarks/index.ts';
import { findLongestCommonPrefix } from './shared-prefix.ts';

/** Prefixes `name` with "my-" if it collides with the name of a public source. */
export function disambiguateSourceName(name: string): string {
  return PUBLIC_SOURCES.some((source) => source.name === name.toLowerCase())
    ? `my-${name.toLowerCase()}`
    : name;
}

/** One source name for all files: the common prefix of `names` (tasks or file names), or else `directoryName`. */
export function suggestSourceName(names: string[], directoryName: string): string {
  const commonPrefix = findLongestCommonPrefix(names);
  const isAtWordBoundary = names.every((name) => !/^[\p{L}\p{N}]/u.test(name.slice(commonPrefix.length)));
  const words = isAtWordBoundary ? commonPrefix : commonPrefix.replace(/[\p{L}\p{N}]*$/u, '');
  return disambiguateSourceName(words.replace(/[\s_.-]+$/, '') || directoryName || 'imported');
}
