import { configureBackgroundProcess } from '../runtime/child-process.ts';
import { loadEmbedder, type Embedder, type Embedding } from './embedder.ts';

export interface EmbedRequest {
  directory: string;
  texts: string[];
}

configureBackgroundProcess();

let embedder: Promise<Embedder> | undefined;
let requestQueue = Promise.resolve();

async function handleRequest({ directory, texts }: EmbedRequest): Promise<void> {
  const model = await (embedder ??= loadEmbedder(directory, 1));
  const embeddings: Embedding[] = [];
  for (const text of texts) embeddings.push(await model.embed(text));
  // Ignore send errors: they mean that the parent has exited, and this process exits on `disconnect`.
  process.send?.(embeddings, undefined, undefined, () => undefined);
}

process.on('message', (request: EmbedRequest) => {
  requestQueue = requestQueue.then(() => handleRequest(request));
});
