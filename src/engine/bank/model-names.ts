import { normalizeUnicode } from '../../core/prompts/unicode.ts';

/** Lowercase aliases of the public models. Models shared between sources link those sources in the Rasch fit. */
const MODEL_ALIASES = new Map([
  ['openai_gpt-4o-2024-05-13', 'gpt-4o'],
  ['gpt-4o-2024-05-13', 'gpt-4o'],
  ['gpt-4o-2024-08-06', 'gpt-4o'],
  ['gpt-4o-mini-2024-07-18', 'gpt-4o-mini'],
  ['openai_gpt-4-0613', 'gpt-4-0613'],
  ['o1-mini-2024-09-12', 'o1-mini'],
  ['anthropic_claude-3-opus-20240229', 'claude-3-opus-20240229'],
  ['claude-3-5-sonnet-20241022', 'claude-3-5-sonnet'],
  ['meta_llama-3-70b', 'meta-llama-3-70b'],
  ['meta-llama-3_1-70b-instruct', 'meta-llama-3.1-70b-instruct'],
  ['meta-llama-3_1-8b-instruct', 'meta-llama-3.1-8b-instruct'],
  ['mistral-7b-v0.1', 'mistral-7b'],
  ['llama-3-70b', 'meta-llama-3-70b'],
  ['llama-3.1-70b-instruct', 'meta-llama-3.1-70b-instruct'],
  ['llama-3.1-8b-instruct', 'meta-llama-3.1-8b-instruct'],
  ['gpt-4-1106-preview', 'openai_gpt-4-1106-preview'],
  ['gemini-1.5-pro-preview-0409', 'google_gemini-1.5-pro-preview-0409'],
  ['gemini-1.5-flash-preview-0514', 'google_gemini-1.5-flash-preview-0514'],
  ['text-unicorn@001', 'google_text-unicorn@001'],
  ['palmyra-x-v3', 'writer_palmyra-x-v3'],
  ['mixtral-8x22b', 'mistralai_mixtral-8x22b'],
  ['gpt-4o-2024-11-20', 'gpt-4o'],
  ['o1-preview-2024-09-12', 'o1-preview'],
  ['o3', 'o3-2025-04-16'],
  ['o3-mini-2025-01-31', 'o3-mini'],
  ['o3-mini-2025-01-31-low', 'o3-mini-low'],
  ['o3-mini-2025-01-31-med', 'o3-mini-medium'],
  ['o3-mini-2025-01-31-high', 'o3-mini-high'],
  ['claude-3-haiku', 'claude-3-haiku-20240307'],
  ['claude-3-opus', 'claude-3-opus-20240229'],
  ['claude-3.5-haiku', 'claude-3-5-haiku'],
  ['claude-3-5-haiku-20241022', 'claude-3-5-haiku'],
  ['claude-3.5-sonnet', 'claude-3-5-sonnet'],
  ['claude-3.5-sonnet-20241022', 'claude-3-5-sonnet'],
  ['claude-3.7-sonnet', 'claude-3-7-sonnet-20250219'],
  ['claude-sonnet-4', 'claude-sonnet-4-20250514'],
  ['claude-4.5-sonnet', 'claude-sonnet-4.5'],
  ['gemini-2.5-flash-04-17', 'gemini-2.5-flash-preview-04-17'],
  ['gemini-2.5-flash-05-20', 'gemini-2.5-flash-preview-05-20'],
  ['gemini-2.5-pro-05-06', 'gemini-2.5-pro-preview-05-06'],
  ['gemini-2.5-pro-06-05', 'gemini-2.5-pro-preview-06-05'],
  ['llama-3-70b-instruct', 'meta-llama-3-70b-instruct'],
  ['llama-3-8b-instruct', 'meta-llama-3-8b-instruct'],
]);

/**
 * Vendor and host prefixes that tools add to a model name. Any other owner prefix is kept: two owners'
 * `tuned-7b` are different models.
 */
const PROVIDER_PREFIX =
  /^((openai|azure|anthropic|google|meta|meta-llama|mistral|mistralai|deepseek|deepseek-ai|qwen|microsoft|writer|x-ai|z-ai|moonshotai|minimax|nvidia|xiaomi|eleutherai|hf|vllm|ollama|together|openrouter|groq|bedrock|vertex)\/)+/;

/** `name` in lower case and with hyphens for spaces. */
export function normalizeModelSpelling(name: string): string {
  return normalizeUnicode(name, 'NFKC').trim().replace(/\.$/, '').toLowerCase().replace(/\s+/g, '-');
}

/** The name that the bank stores for a model. */
export function canonicalizeModelName(name: string): string {
  // `:free` is OpenRouter's suffix for the free tier of the same model.
  const normalized = normalizeModelSpelling(name)
    .replace(/:free$/, '')
    .replace(PROVIDER_PREFIX, '');
  return MODEL_ALIASES.get(normalized) ?? normalized;
}
