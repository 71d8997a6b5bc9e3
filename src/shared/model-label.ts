/** Tokens whose conventional case is not an initial capital. */
const TOKEN_SPELLINGS = new Map(
  [
    ...['ChatGLM', 'CodeLlama', 'DeepSeek', 'DeepResearch', 'MiMo', 'MiniMax', 'OpenCodeReasoning'],
    ...['OpenReasoning', 'QwQ', 'XBai', 'AWQ', 'ERNIE', 'EXAONE', 'FP', 'GLM', 'GPT', 'INT', 'IT', 'OSS'],
    ...['VL', 'XVERSE'],
  ].map((spelling) => [spelling.toLowerCase(), spelling]),
);

const ORGANIZATION_PREFIX = /^(?:(?:google|mistralai|openai|writer)_|meta-(?=llama))/;

/** A trailing date, snapshot number or run setting, which the label puts in parentheses. */
const QUALIFIER = /[-@](\d{4}-\d\d-\d\d|\d{8}|\d\d-\d\d|\d{4}|00\d|safety-prompt)$/;

/** A trailing reasoning effort. In other families these words are model sizes, as in `devstral-medium`. */
const REASONING_EFFORT = /(?<=^(?:o\d|gpt|grok).*)-(low|medium|high)$/;

function formatToken(token: string): string {
  // Parameter counts and context lengths: 70b, 8x7b, a22b, 4k.
  if (/^(?:a|\d+x)?\d[\d.]*[bk]$/.test(token)) return token.toUpperCase().replace('X', 'x');
  // OpenAI's o-series, and pre-release versions such as v0.1.
  if (/^(?:o\d|v0\.)/.test(token)) return token;
  return token.replace(
    /^[a-z]+/,
    (letters) => TOKEN_SPELLINGS.get(letters) ?? letters[0].toUpperCase() + letters.slice(1),
  );
}

function formatQualifier(qualifier: string): string {
  return qualifier.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3').replace(/(?<=[a-z])-/g, ' ');
}

/** A display label for the canonical model name `name`: `meta-llama-3.1-70b-instruct` is "Llama 3.1 70B Instruct". */
export function formatModelName(name: string): string {
  const unprefixed = name.replace(ORGANIZATION_PREFIX, '');
  const qualifier = QUALIFIER.exec(unprefixed) ?? REASONING_EFFORT.exec(unprefixed);
  const label = unprefixed
    .slice(0, qualifier?.index)
    // Some APIs write version 3.5 as 3-5.
    .replace(/-(\d)-(\d)(?=-|$)/, '-$1.$2')
    .replace(/[^-:/]+/g, formatToken)
    .replace(/[-:]/g, ' ')
    .replace(/^(GPT|GLM) (?=\d|OSS)/, '$1-')
    .replace(/(?<=^GPT-\S+ )(?:Mini|Nano)\b/, (size) => size.toLowerCase())
    .replace(/(?<=^o\d) (Mini|Preview|Pro)\b/, (_, variant: string) => `-${variant.toLowerCase()}`);
  return qualifier ? `${label} (${formatQualifier(qualifier[1])})` : label;
}
