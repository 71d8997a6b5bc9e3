import { expect, it, onTestFinished } from 'vitest';
import { startServer } from '../../src/server/http.ts';
import { createTestEngine } from '../support/engine.ts';
import { createTempFile } from '../support/files.ts';
import { CHECK_TOOL_NAME } from './support/server-clients.ts';

it("returns the text of the user's rows only with the token, and the same scores without it", async () => {
  const engine = createTestEngine();
  const path = createTempFile(
    'clinic.csv',
    'prompt,answer,gpt-4o\nWhat insulin dose does patient Zqxjvkw need?,Zqxjvkw,0\n',
  );
  await engine.call('import.run', { files: [engine.files.add(path)] });
  const server = await startServer(engine, { port: 0 });
  onTestFinished(() => server.close());
  const prompt = 'What insulin dose does the patient need?';
  const post = (route: string, body: unknown, token?: string) =>
    fetch(server.origin + route, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json', ...(token && { Authorization: `Bearer ${token}` }) },
      body: JSON.stringify(body),
    });
  const extractScores = (text: string) => text.match(/score":[\d.]+/g);

  for (const [route, body] of [
    [`/tools/${CHECK_TOOL_NAME}`, { prompt }],
    ['/tools/togmal_assess_prompts', { prompts: [prompt] }],
    ['/call-tool', { name: CHECK_TOOL_NAME, arguments: { prompt } }],
  ] as const) {
    const anonymous = await (await post(route, body)).text();
    const authorized = await (await post(route, body, server.token)).text();
    expect([/zqxjvkw/i.test(anonymous), /zqxjvkw/i.test(authorized)]).toEqual([false, true]);
    expect(extractScores(anonymous)).toEqual(extractScores(authorized));
    expect((await post(route, body, 'wrong')).status).toBe(401);
  }
});
