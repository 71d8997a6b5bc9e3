export interface JunitCase {
  name: string;
  prompt: string;
  /** Null for a case without an expectation, which is reported as skipped. */
  met: boolean | null;
  /** The expected and the actual scores of a failure. */
  message: string;
}

/** Escapes `text` for an attribute or an element. Characters that XML 1.0 forbids become U+FFFD. */
const escapeXml = (text: string) =>
  text
    .replace(/[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, '\ufffd')
    .replace(/[&<>"\t\n\r]/g, (character) => `&#${character.charCodeAt(0)};`);

export function formatJunitXml(suiteName: string, cases: readonly JunitCase[]): string {
  const countCases = (result: JunitCase['met']) => cases.filter(({ met }) => met === result).length;
  const attributes = `name="${escapeXml(suiteName)}" tests="${cases.length}" failures="${countCases(false)}" errors="0"`;
  const elements = cases.map(({ name, prompt, met, message }) => {
    const startTag = `    <testcase classname="${escapeXml(suiteName)}" name="${escapeXml(name)}"`;
    if (met) return `${startTag}/>`;
    const result =
      met === null
        ? '<skipped message="No expectation"/>'
        : `<failure message="${escapeXml(message)}">${escapeXml(prompt)}</failure>`;
    return `${startTag}>${result}</testcase>`;
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${attributes}>`,
    `  <testsuite ${attributes} skipped="${countCases(null)}">`,
    ...elements,
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}
