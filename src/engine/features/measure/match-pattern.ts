import { createContext, Script } from 'node:vm';
import type { PatternMatcher } from '../../../core/grading/grade.ts';

const TIMEOUT_MS = 500;
const MAX_TIMEOUTS_PER_PATTERN = 2;

/**
 * A regular expression can backtrack for years, and only `node:vm` can interrupt it. A pattern that keeps timing out
 * is not run again by the same matcher.
 */
export function createPatternMatcher(): PatternMatcher {
  const script = new Script('pattern.test(text)');
  const timeoutCounts = new Map<string, number>();
  let context: object | undefined;
  return (pattern, text) => {
    const timeoutCount = timeoutCounts.get(pattern.source) ?? 0;
    if (timeoutCount >= MAX_TIMEOUTS_PER_PATTERN) return undefined;
    context = Object.assign(context ?? createContext(), { pattern, text });
    try {
      return script.runInContext(context, { timeout: TIMEOUT_MS }) as boolean;
    } catch {
      timeoutCounts.set(pattern.source, timeoutCount + 1);
      return undefined;
    }
  };
}
