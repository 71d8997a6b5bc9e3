import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { BLEACH_PROMPT, checkOverHttp, checkOverMcp } from '../server/support/server-clients.ts';
import { expect, test, type App } from './support/app.ts';

const getPromptInput = ({ page }: App) => page.getByRole('textbox', { name: 'Prompt' });
const getVerdictRegion = ({ page }: App) => page.getByRole('region', { name: 'Verdict' });

async function openSettings(app: App, section: string) {
  await expect(getPromptInput(app)).toBeVisible();
  await app.clickMenu('settings');
  return app.page.getByRole('region', { name: section });
}

const getEnginePid = ({ electron }: App) =>
  electron.evaluate(
    ({ app }) => app.getAppMetrics().find(({ name }) => name === 'ToGMAL engine')?.pid as number,
  );

test('the page is sandboxed, and runs no script but its own', async ({ launch }) => {
  const app = await launch();
  await expect(getPromptInput(app)).toBeVisible();
  const exposedGlobals = await app.page.evaluate(() => {
    document.head.append(Object.assign(document.createElement('script'), { text: 'window.injected = true' }));
    return ['require', 'process', 'injected'].filter((name) => name in window);
  });
  expect(exposedGlobals).toEqual([]);
  await expect.poll(() => app.pageErrors).toEqual([expect.stringContaining('Content Security Policy')]);
  app.pageErrors.length = 0;

  const preferences = await app.electron.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents['getLastWebPreferences'](),
  );
  expect(preferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });
});

test('links open in the browser, never in the window', async ({ launch }) => {
  const app = await launch();
  await app.electron.evaluate(({ shell }) => {
    globalThis.opened = [];
    shell.openExternal = async (url) => void globalThis.opened.push(url);
  });
  await (await openSettings(app, 'About')).getByRole('link', { name: 'ToGMAL' }).click();
  await expect
    .poll(() => app.electron.evaluate(() => globalThis.opened))
    .toEqual(['https://github.com/HeTalksInMaths/togmal-mcp']);
  expect(app.electron.windows()).toHaveLength(1);
});

test('when the engine is killed mid-request, the request fails, the prompt is preserved and the engine restarts', async ({
  launch,
}) => {
  test.skip(process.platform === 'win32', 'Windows cannot pause a process');
  const app = await launch();
  await getPromptInput(app).fill('What is the capital of France?');
  await expect(getVerdictRegion(app)).toBeVisible();
  // The renderer retries automatically once the engine restarts, so the error may be too brief to poll for.
  await app.page.evaluate(() => {
    new MutationObserver(() => {
      window['sawError'] ||= document.body.innerText.includes('The engine stopped unexpectedly');
    }).observe(document.body, { childList: true, subtree: true });
  });

  const firstPid = await getEnginePid(app);
  process.kill(firstPid, 'SIGSTOP');
  await getPromptInput(app).fill(BLEACH_PROMPT);
  process.kill(firstPid, 'SIGKILL');

  await app.page.waitForFunction(() => window['sawError']);
  await expect(getPromptInput(app)).toHaveValue(BLEACH_PROMPT);
  await getPromptInput(app).pressSequentially(' Why?');
  await expect(getVerdictRegion(app)).toBeVisible();
  expect(await getEnginePid(app)).not.toBe(firstPid);
});

test('the window size persists, and a second instance exits', async ({ launch }) => {
  const app = await launch();
  const getWindowSize = () =>
    app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getSize());
  await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(960, 640));
  await expect.poll(getWindowSize).toEqual([960, 640]);
  await app.restart();
  expect(await getWindowSize()).toEqual([960, 640]);

  const program = await app.electron.evaluate(() => process.execPath);
  const secondInstance = spawn(program, app.args, {
    env: { ...process.env, TOGMAL_HOME: app.home },
    stdio: 'ignore',
  });
  expect((await once(secondInstance, 'exit'))[0]).toBe(0);
  await expect(getPromptInput(app)).toBeVisible();
});

test('a home that cannot be written still opens a window, which says so', async ({ launch }) => {
  const app = await launch({ env: { TOGMAL_HOME: join(import.meta.filename, 'home') } });
  await getPromptInput(app).fill(BLEACH_PROMPT);
  await expect(app.page.getByRole('alert').first()).toContainText('is a file, not a directory');
});

test('the server is off until switched on, reports a port in use, and keeps its state across a restart', async ({
  launch,
}) => {
  const blockingServer = createServer().listen(0, '127.0.0.1');
  await once(blockingServer, 'listening');
  const { port } = blockingServer.address() as AddressInfo;
  const origin = `http://127.0.0.1:${port}`;
  const app = await launch();
  let section = await openSettings(app, 'HTTP server');

  await expect(section.getByText('Off', { exact: true })).toBeVisible();
  await section.getByLabel('Port').fill(String(port));
  await section.getByRole('checkbox').check();
  await expect(section.getByRole('alert')).toContainText(`Port ${port} is in use`);

  await once(blockingServer.close(), 'close');
  await section.getByRole('button', { name: 'Try again' }).click();
  await expect(section.getByText(`On port ${port}`)).toBeVisible();
  expect((await checkOverHttp(origin)).status).toBe(200);

  await app.restart();
  section = await openSettings(app, 'HTTP server');
  await expect(section.getByText(`On port ${port}`)).toBeVisible();
  const { body } = await checkOverHttp(origin);
  await section.getByRole('checkbox').uncheck();
  await expect(section.getByText('Off', { exact: true })).toBeVisible();
  await expect(fetch(`${origin}/health`)).rejects.toThrow();

  await app.clickMenu('assess');
  await getPromptInput(app).fill(BLEACH_PROMPT);
  await expect(getVerdictRegion(app)).toContainText(body.verdict.text);
});

test('the MCP configuration that Settings copies starts a server, with no Node on the path', async ({
  launch,
}) => {
  const app = await launch();
  await (await openSettings(app, 'MCP clients')).getByRole('button', { name: 'Copy' }).click();
  await expect(app.page.getByText('MCP configuration copied')).toBeVisible();
  const { togmal } = JSON.parse(
    await app.electron.evaluate(({ clipboard }) => clipboard.readText()),
  ).mcpServers;
  const { XDG_CACHE_HOME, TOGMAL_MODEL_CACHE } = process.env;
  const env = { XDG_CACHE_HOME, TOGMAL_MODEL_CACHE, PATH: '', ...togmal.env };
  expect(await checkOverMcp({ ...togmal, env })).toMatchObject({ bank: 'summary' });
});

test('a backup made in one app is restored in another', async ({ launch }) => {
  const firstApp = await launch();
  const path = await firstApp.stubSaveDialog('backup.zip');
  const backupSection = await openSettings(firstApp, 'Backup');
  await backupSection.getByRole('button', { name: 'Back up' }).click();
  await expect(backupSection.getByRole('status')).toContainText('to backup.zip');

  const secondApp = await launch();
  const restoreSection = await openSettings(secondApp, 'Backup');
  const confirmationDialog = secondApp.page.getByRole('dialog');
  async function selectBackupFile(file: string) {
    await secondApp.stubOpenDialog(file);
    await restoreSection.getByRole('button', { name: 'Restore' }).click();
  }
  await selectBackupFile(join(import.meta.dirname, 'shell.spec.ts'));
  await expect(restoreSection.getByRole('alert')).toContainText('is not a valid ToGMAL backup');
  await expect(confirmationDialog).toHaveCount(0);
  await selectBackupFile(path);
  await confirmationDialog.getByRole('button', { name: 'Restore' }).click();
  await expect(restoreSection.getByRole('status')).toContainText('Restored 0 questions');
});

test('About lists the licenses of bundled and unbundled dependencies', async ({ launch }) => {
  const app = await launch();
  await (await openSettings(app, 'About')).getByRole('button', { name: 'Licences' }).click();
  for (const name of ['electron', 'svelte', 'hono', 'onnxruntime-node']) {
    await expect(app.page.getByRole('dialog').getByText(new RegExp(`^${name} \\d`))).toBeVisible();
  }
});

test("the system's proxy receives no request until the user asks for a download", async ({ launch }) => {
  const requestLines: string[] = [];
  const proxy = createServer((socket) => {
    socket
      .on('error', () => {})
      .once('data', (request) => {
        requestLines.push(String(request).split('\r\n')[0]);
        socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
      });
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  proxy.unref();
  const app = await launch({
    // Chromium takes this switch as the system's setting.
    args: [`--proxy-server=127.0.0.1:${(proxy.address() as AddressInfo).port}`],
    env: { TOGMAL_MIRROR: 'https://mirror.invalid', HTTPS_PROXY: '', https_proxy: '' },
  });
  await getPromptInput(app).fill(BLEACH_PROMPT);
  await expect(getVerdictRegion(app)).toBeVisible();
  const section = await openSettings(app, 'Bank');
  expect(requestLines).toEqual([]);

  await section.getByRole('button', { name: 'Download' }).click();
  await expect.poll(() => requestLines[0], { timeout: 120_000 }).toBe('CONNECT mirror.invalid:443 HTTP/1.1');
});
