const REPLACEMENTS: [RegExp, string][] = [
  [/\\[dt]?frac\{([^{}]{1,40})\}\{([^{}]{1,40})\}/g, '$1/$2'],
  [/\\(?:text|mathrm|mathbf)\{([^{}]{1,80})\}/g, '$1'],
  [/([_^])\{(\w{1,12})\}/g, '$1$2'],
  [/\\(?:times|cdot)\b|[×·]|(?<=\d ?)x(?= ?\d)/g, '*'],
  [/\\div\b|÷/g, '/'],
  [/\{,\}|(?<=\d),(?=\d{3}\b)/g, ''],
  [/\\[()[\],]|\\(?:left|right)\b|\\(?=[a-z%])|[$'’]/g, ''],
];

const FINAL_PUNCTUATION = ' \n.?!…？。';

/** Removes what a rewording changes without changing the task: letter case, LaTeX markup and final punctuation. */
export function normalizeText(text: string): string {
  const plain = REPLACEMENTS.reduce(
    (result, [pattern, replacement]) => result.replace(pattern, replacement),
    text.toLowerCase(),
  );
  let end = plain.length;
  while (end > 1 && FINAL_PUNCTUATION.includes(plain[end - 1])) end--;
  return plain.slice(0, end);
}
