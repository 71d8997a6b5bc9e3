import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export const formatEvent = (delta: object, finishReason: string | null = null) =>
  `data: ${JSON.stringify({ choices: [{ delta, finish_reason: finishReason }] })}\n\n`;

export function sendStatus(response: ServerResponse, status: number, message = 'No.', headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(JSON.stringify({ error: { message } }));
}

/**
 * Starts a loopback server that imitates a model server, for faults and scripted replies. `reply` receives each chat
 * request and returns the text to stream, or undefined if it has written to `response` itself. With `ollamaModels`,
 * the server has Ollama's API; otherwise OpenAI's.
 */
export async function listenAsStub(reply, { ollamaModels = undefined, port = 0, keepsChats = true } = {}) {
  const paths: string[] = [];
  const chats = [];
  const server = createServer(async (request, response) => {
    if (keepsChats) paths.push(request.url);
    if (request.url === '/api/tags' && ollamaModels)
      return response.end(JSON.stringify({ models: ollamaModels }));
    if (request.url === '/v1/models') return response.end(JSON.stringify({ data: [{ id: 'stub' }] }));
    if (request.url !== (ollamaModels ? '/api/chat' : '/v1/chat/completions'))
      return sendStatus(response, 404);
    const body = await json(request);
    const chat = { ...body, prompt: body.messages.at(-1).content, headers: request.headers };
    if (keepsChats) chats.push(chat);
    const content = await reply(chat, response);
    if (typeof content !== 'string') return undefined;
    if (ollamaModels)
      return response.end(
        `${JSON.stringify({ message: { content } })}\n${JSON.stringify({ done: true, done_reason: 'stop' })}\n`,
      );
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    return response.end(`${formatEvent({ content })}${formatEvent({}, 'stop')}data: [DONE]\n\n`);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const address = server.address();
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${address.port}`, port: address.port, paths, chats, stop, server };
}

/** As `listenAsStub`, and stops the server when the test finishes. */
export async function startStubServer(...parameters: Parameters<typeof listenAsStub>) {
  const stub = await listenAsStub(...parameters);
  onTestFinished(stub.stop);
  return stub;
}

/** A table of `count` sums, whose row `n` asks for n + 1000. */
export const formatSumsCsv = (count: number) =>
  ['prompt,answer', ...Array.from({ length: count }, (_, n) => `What is ${n} + 1000?,${n + 1000}`)].join(
    '\n',
  );

export const getAddend = (prompt: string) => Number(/\d+/.exec(prompt)[0]);
export const answerSum = ({ prompt }) => `The answer is ${getAddend(prompt) + 1000}.`;
