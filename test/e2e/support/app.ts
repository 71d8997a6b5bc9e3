import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import {
  _electron,
  test as base,
  errors,
  expect,
  type ElectronApplication,
  type Page,
} from '@playwright/test';
import { SANDBOX_FLAGS } from '../../../scripts/electron-binary.ts';
import type { MenuCommand } from '../../../src/preload/bridge.ts';

export { expect };

/** The directory that contains package.json and out/. */
export const APP_DIRECTORY = resolve(process.env.TOGMAL_APP_FOLDER ?? '.');

export interface LaunchOptions {
  /** Starts from a copy of `TOGMAL_TEST_HOME`; the test is skipped where that is not set. */
  fullBank?: boolean;
  env?: Record<string, string>;
  args?: string[];
  /** Path of a packaged app to launch instead of the build in `APP_DIRECTORY`. */
  executablePath?: string;
}

/** The real desktop app, with its own temporary `TOGMAL_HOME`. */
export class App {
  electron!: ElectronApplication;
  page!: Page;
  readonly home: string;
  /** Temporary directory for the test's files. It contains `home` and is removed after the test. */
  readonly directory: string;
  /** Uncaught errors and Content Security Policy violations. Any of them fails the test. */
  readonly pageErrors: string[] = [];
  readonly #options: LaunchOptions;

  constructor(options: LaunchOptions) {
    this.#options = options;
    this.directory = mkdtempSync(join(tmpdir(), 'togmal-e2e-'));
    this.home = join(this.directory, 'home');
    if (options.fullBank) cpSync(process.env.TOGMAL_TEST_HOME as string, this.home, { recursive: true });
  }

  get args() {
    const { executablePath, args = [] } = this.#options;
    return [...SANDBOX_FLAGS, ...args, ...(executablePath ? [] : [APP_DIRECTORY])];
  }

  async #launch(remainingAttempts = 8): Promise<ElectronApplication> {
    const { executablePath, env } = this.#options;
    try {
      return await _electron.launch({
        executablePath,
        args: this.args,
        cwd: this.directory,
        env: { ...(process.env as Record<string, string>), TOGMAL_HOME: this.home, ...env },
        timeout: executablePath ? 20_000 : undefined,
      });
    } catch (error) {
      // Playwright cannot pause a packaged app until it has attached, and then sometimes never finishes attaching,
      // so retry.
      if (executablePath && error instanceof errors.TimeoutError && remainingAttempts > 1)
        return this.#launch(remainingAttempts - 1);
      throw error;
    }
  }

  async start() {
    this.electron = await this.#launch();
    this.page = await this.electron.firstWindow();
    this.collectPageErrors(this.page);
    await this.page.waitForLoadState();
  }

  collectPageErrors(page: Page) {
    page.on('pageerror', (error) => this.pageErrors.push(error.message));
    page.on('console', (message) => {
      if (message.text().includes('Content Security Policy')) this.pageErrors.push(message.text());
    });
  }

  /** Quits and relaunches with the same `home`. Replaces `page`. */
  async restart() {
    await this.electron.close();
    await this.start();
  }

  /** Makes subsequent native open dialogs return `filePaths`, or cancel if it is empty. */
  async stubOpenDialog(...filePaths: string[]) {
    await this.electron.evaluate(({ dialog }, filePaths) => {
      dialog.showOpenDialog = async () => ({ canceled: filePaths.length === 0, filePaths });
    }, filePaths);
  }

  /** Makes subsequent native save dialogs return the file `name` in `directory`, and returns its path. */
  async stubSaveDialog(name: string) {
    const filePath = join(this.directory, name);
    await this.electron.evaluate(({ dialog }, filePath) => {
      dialog.showSaveDialog = async () => ({ canceled: false, filePath });
    }, filePath);
    return filePath;
  }

  async clickMenu(command: MenuCommand) {
    await this.electron.evaluate(({ Menu }, id) => {
      Menu.getApplicationMenu()?.getMenuItemById(id)?.click();
    }, command);
  }

  async resize(width: number, height: number) {
    await this.electron.evaluate(
      ({ BrowserWindow }, [width, height]) => BrowserWindow.getAllWindows()[0].setContentSize(width, height),
      [width, height],
    );
  }
}

/** `const app = await launch()` in a test; the app is closed and its files are removed afterwards. */
export const test = base.extend<{ launch: (options?: LaunchOptions) => Promise<App> }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
  launch: async ({}, use, testInfo) => {
    const apps: App[] = [];
    await use(async (options = {}) => {
      base.skip(Boolean(options.fullBank) && !process.env.TOGMAL_TEST_HOME, 'TOGMAL_TEST_HOME is not set');
      const app = new App(options);
      apps.push(app);
      await app.start();
      return app;
    });
    for (const app of apps) {
      if (testInfo.status !== testInfo.expectedStatus) {
        await app.page?.screenshot({ path: testInfo.outputPath('failure.png') }).catch(() => {});
      }
      await app.electron?.close();
      rmSync(app.directory, { recursive: true, force: true, maxRetries: 5 });
    }
    expect(apps.flatMap((app) => app.pageErrors)).toEqual([]);
  },
});
