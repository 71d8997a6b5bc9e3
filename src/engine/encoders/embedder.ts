import { DIMENSIONS } from '../../core/datasets/corpus.ts';
import { splitTask } from '../../core/prompts/task.ts';
import { loadTransformers } from './transformers.ts';

export const MAX_TOKENS = 256;

/** Tokens kept from the start of a longer text, [CLS] included. The rest of `MAX_TOKENS` come from its end. */
const HEAD_TOKEN_COUNT = MAX_TOKENS / 2;

/** Only this many characters at each end are tokenized, which bounds the time. Ordinary text needs a third of them. */
const WINDOW_LENGTH = 1600;

export interface Embedding {
  /** L2-normalized. */
  vector: Float32Array;
  truncated: boolean;
}

export interface Embedder {
  embed(text: string): Promise<Embedding>;
  isTruncated(text: string): boolean;
  /** Whether the model is given exactly `text`: nothing is cut, stripped or embedded apart as context. */
  isEmbeddedVerbatim(text: string): boolean;
}

/** Loads MiniLM from a `directory` of verified files. Call it once per process, and never in a worker thread. */
export async function loadEmbedder(directory: string, threadCount: number): Promise<Embedder> {
  const { BertModel, BertTokenizer, env, Tensor } = await loadTransformers();
  env.allowRemoteModels = false;
  env.useFSCache = false;
  const [tokenizer, model] = await Promise.all([
    BertTokenizer.from_pretrained(directory),
    BertModel.from_pretrained(directory, {
      dtype: 'q8',
      session_options: {
        intraOpNumThreads: threadCount,
        // Otherwise ONNX Runtime's threads busy-wait after each inference, on cores that the search and the caller
        // need.
        extra: { session: { force_spinning_stop: '1' } },
      },
    }),
  ]);

  function tokenize(text: string): { ids: number[]; truncated: boolean } {
    const compact = text.length > 2 * WINDOW_LENGTH ? text.replace(/\s+/g, ' ') : text;
    const isWindowed = compact.length > 2 * WINDOW_LENGTH;
    const ids = tokenizer.encode(
      isWindowed ? `${compact.slice(0, WINDOW_LENGTH)} ${compact.slice(-WINDOW_LENGTH)}` : compact,
    );
    if (ids.length <= MAX_TOKENS) return { ids, truncated: isWindowed };
    return {
      ids: [...ids.slice(0, HEAD_TOKEN_COUNT), ...ids.slice(HEAD_TOKEN_COUNT - MAX_TOKENS)],
      truncated: true,
    };
  }

  const exceedsTokenLimit = (text: string) => text.length > MAX_TOKENS - 2 && tokenize(text).truncated;

  // Batch size 1: dynamic quantization computes its scale over the whole batch, so batching would change each vector.
  async function embedText(text: string): Promise<Embedding> {
    const { ids, truncated } = tokenize(text);
    const createRowTensor = (values: BigInt64Array) => new Tensor('int64', values, [1, ids.length]);
    const { last_hidden_state: states } = (await model({
      input_ids: createRowTensor(BigInt64Array.from(ids, BigInt)),
      attention_mask: createRowTensor(new BigInt64Array(ids.length).fill(1n)),
      token_type_ids: createRowTensor(new BigInt64Array(ids.length)),
    })) as { last_hidden_state: { data: Float32Array } };
    return { vector: computeNormalizedMean(states.data), truncated };
  }

  return {
    isTruncated(prompt) {
      const { task, context } = splitTask(prompt);
      return exceedsTokenLimit(task) || exceedsTokenLimit(context);
    },

    isEmbeddedVerbatim: (prompt) => splitTask(prompt).task === prompt && !exceedsTokenLimit(prompt),

    async embed(prompt) {
      const { task, context, contextWeight } = splitTask(prompt);
      const taskEmbedding = await embedText(task);
      if (context === '') return taskEmbedding;
      const { vector, truncated } = await embedText(context);
      return {
        vector: computeNormalizedMean(
          Float32Array.of(...taskEmbedding.vector, ...vector.map((value) => contextWeight * value)),
        ),
        truncated: truncated || taskEmbedding.truncated,
      };
    },
  };
}

/** Mean pooling: the L2-normalized mean of the rows of the row-major matrix `states`. */
export function computeNormalizedMean(states: Float32Array): Float32Array {
  const sum = new Float32Array(DIMENSIONS);
  for (let start = 0; start < states.length; start += DIMENSIONS) {
    for (let dimension = 0; dimension < DIMENSIONS; dimension++) sum[dimension] += states[start + dimension];
  }
  let sumOfSquares = 0;
  for (let dimension = 0; dimension < DIMENSIONS; dimension++)
    sumOfSquares += sum[dimension] * sum[dimension];
  const norm = Math.sqrt(sumOfSquares) || 1;
  for (let dimension = 0; dimension < DIMENSIONS; dimension++) sum[dimension] /= norm;
  return sum;
}
