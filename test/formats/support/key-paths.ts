/** Objects under these keys that map a name from the data to a count. Their keys are not part of the format. */
const COUNT_MAP_KEYS = new Set(['domains', 'sources', 'levels', 'difficulty_levels']);

function* walkKeyPaths(value: unknown, path: string): Generator<string> {
  if (Array.isArray(value)) {
    for (const element of value) yield* walkKeyPaths(element, `${path}[]`);
  } else if (typeof value === 'object' && value !== null) {
    const isCountMap =
      COUNT_MAP_KEYS.has(path.split('.').at(-1)) && Object.values(value).every(Number.isInteger);
    for (const [key, child] of Object.entries(value)) {
      const childPath = `${path}.${isCountMap ? '*' : key}`;
      yield childPath;
      yield* walkKeyPaths(child, childPath);
    }
  }
}

/** The sorted, distinct key paths of a JSON value, such as `.neighbors[].similarity`. */
export const listKeyPaths = (value: unknown): string[] => [...new Set(walkKeyPaths(value, ''))].sort();
