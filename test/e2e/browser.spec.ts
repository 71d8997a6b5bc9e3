import { join } from 'node:path';
import {
  BLEACH_PROMPT,
  checkOverHttp,
  checkOverMcp,
  startServerProcess,
} from '../server/support/server-clients.ts';
import { APP_DIRECTORY, expect, test } from './support/app.ts';

test('under togmal serve, a browser scores, downloads, uploads, and reports when the server has stopped', async ({
  launch,
}) => {
  // A window without the preload script behaves as plain Chromium, so the tests need no second browser.
  const app = await launch();
  const serverProcess = await startServerProcess({
    command: process.execPath,
    args: [join(APP_DIRECTORY, 'out/main/cli.js'), 'serve', '--port', '0'],
    env: { ...process.env, TOGMAL_HOME: join(app.directory, 'served') },
  });
  try {
    const downloaded = join(app.directory, 'downloaded.zip');
    const opened = app.electron.waitForEvent('window');
    await app.electron.evaluate(
      async ({ BrowserWindow }, { address, downloaded }) => {
        const browser = new BrowserWindow({ width: 1300, height: 900 });
        browser.webContents.session.on('will-download', (_event, item) => {
          item.setSavePath(downloaded);
          item.once('done', (_event, state) => (globalThis.download = { state, name: item.getFilename() }));
        });
        await browser.loadURL(address);
      },
      { address: serverProcess.page, downloaded },
    );
    const page = await opened;
    app.collectPageErrors(page);

    await page.getByRole('textbox', { name: 'Prompt' }).fill(BLEACH_PROMPT);
    const { verdict } = (await checkOverHttp(serverProcess.origin)).body;
    await expect(page.getByRole('region', { name: 'Verdict' })).toContainText(verdict.text);

    await page.getByRole('navigation').getByText('Settings').click();
    const configuration = await page
      .getByRole('figure', { name: 'MCP configuration' })
      .locator('pre')
      .innerText();
    const { togmal } = JSON.parse(configuration).mcpServers;
    expect(await checkOverMcp({ ...togmal, env: { ...process.env, ...togmal.env } })).toMatchObject({
      verdict,
    });

    const backup = page.getByRole('region', { name: 'Backup' });
    await backup.getByRole('button', { name: 'Back up' }).click();
    await expect
      .poll(() => app.electron.evaluate(() => globalThis.download))
      .toEqual({ state: 'completed', name: expect.stringMatching(/^togmal-backup-.*\.zip$/) });

    const chooser = page.waitForEvent('filechooser');
    await backup.getByRole('button', { name: 'Restore' }).click();
    await (await chooser).setFiles(downloaded);
    await page.getByRole('dialog').getByRole('button', { name: 'Restore' }).click();
    await expect(backup.getByRole('status')).toContainText('Restored');

    await serverProcess.stop();
    await page.getByRole('navigation').getByText('Assess').click();
    await page.getByRole('textbox', { name: 'Prompt' }).fill('What is 2 + 2?');
    await expect(page.getByRole('alert').first()).toContainText('The server is not answering');
  } finally {
    await serverProcess.stop();
  }
});
