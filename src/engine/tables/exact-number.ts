/** `JSON.rawJSON` is in every supported runtime, and not yet in the compiler's target library. */
const { rawJSON } = JSON as unknown as { rawJSON: (text: string) => unknown };

/** A number that a double would round, such as a 19-digit id. `JSON.stringify` writes its digits unchanged. */
export class ExactNumber {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }

  toJSON(): unknown {
    return rawJSON(this.source);
  }
}

const getSignificantDigits = (text: string) => /[1-9](\d*[1-9])?/.exec(text.replace(/e.*|\./gi, ''))?.[0];

/** Parses the JSON number `source`; returns an `ExactNumber` if a double would change its digits. */
export function parseExactNumber(source: string): number | ExactNumber {
  const value = Number(source);
  return getSignificantDigits(String(value)) === getSignificantDigits(source)
    ? value
    : new ExactNumber(source);
}
