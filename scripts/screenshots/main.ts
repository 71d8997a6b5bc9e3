// `npm run screenshots`: regenerates the manual's screenshots, or with `--all` captures every scene in both themes
// and two sizes.
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { requireFullBank } from '../../src/engine/bank/public-fit.ts';
import { Context } from '../../src/engine/features/context.ts';
import { ensureDisplay, launchWindow } from '../launch-window.ts';
import { FULL_BANK_SCENES, SUMMARY_SCENES, type Scenes, type SceneContext } from './scenes.ts';

/** None of these shows a benchmark question's text, which is not this project's to publish. */
const MANUAL_SCENE_NAMES = ['assess', 'workbench', 'evaluate', 'bank'];
const SETTLE_MS = 1000;
const JOB_TIMEOUT_MS = 1_200_000;

const { all } = new Command('npm run screenshots --')
  .option('--all <directory>', 'save every scene there, light and dark, in a small and a large window')
  .parse()
  .opts<{ all?: string }>();

async function captureScreenshot(
  { app, page }: SceneContext,
  path: string,
  colorScheme: 'light' | 'dark',
  size: number[],
) {
  await app.evaluate(
    ({ BrowserWindow }, [width, height]) => BrowserWindow.getAllWindows()[0].setContentSize(width, height),
    size,
  );
  await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
  await page.mouse.move(0, 0);
  await page.waitForTimeout(SETTLE_MS);
  await page.screenshot({ path });
}

async function captureScene(sceneContext: SceneContext, name: string): Promise<void> {
  if (!all) {
    if (MANUAL_SCENE_NAMES.includes(name))
      await captureScreenshot(sceneContext, `docs/images/${name}.png`, 'light', [1360, 860]);
    return;
  }
  for (const size of [
    [1024, 700],
    [1920, 1080],
  ]) {
    for (const theme of ['light', 'dark'] as const)
      await captureScreenshot(sceneContext, join(all, `${name}-${size[0]}-${theme}.png`), theme, size);
  }
}

async function runScenes(scenes: Scenes, home: string): Promise<void> {
  const app = await launchWindow(home);
  try {
    const sceneContext = { app, page: await app.firstWindow(), directory: home };
    sceneContext.page.setDefaultTimeout(JOB_TIMEOUT_MS);
    for (const [name, runScene] of Object.entries(scenes)) {
      console.error(name);
      await runScene(sceneContext);
      await captureScene(sceneContext, name);
    }
  } finally {
    await app.close();
  }
}

ensureDisplay();
const tempDirectory = mkdtempSync(join(tmpdir(), 'togmal-screenshots-'));
const [summaryHome, fullHome] = [join(tempDirectory, 'summary'), join(tempDirectory, 'full')];
try {
  // The scenes save runs and history, so they get a copy of the bank.
  const context = new Context({}, () => undefined);
  requireFullBank(context.bank, 'Taking the screenshots');
  await context.close();
  for (const suffix of ['', '.cache'])
    cpSync(context.paths.bank + suffix, join(fullHome, `bank.sqlite${suffix}`), { recursive: true });
  await runScenes(SUMMARY_SCENES, summaryHome);
  await runScenes(FULL_BANK_SCENES, fullHome);
} finally {
  rmSync(tempDirectory, { recursive: true, force: true });
}
