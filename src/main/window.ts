import { join } from 'node:path';
import {
  app,
  BrowserWindow,
  dialog,
  nativeTheme,
  screen,
  shell,
  type Rectangle,
  type WebContents,
} from 'electron';
import { RESOURCES_DIRECTORY } from '../engine/api/paths.ts';
import { createStaticRoutes } from '../server/static-routes.ts';
import { readPreferences, updatePreferences } from './preferences.ts';

/** No server listens at this URL: the session's `https` protocol handler serves it and rejects every other. */
export const APP_URL = 'https://togmal.localhost/';

/** False when `bounds` is off-screen, such as after its display was disconnected. */
function isOnScreen(bounds: Rectangle): boolean {
  const workArea = screen.getDisplayMatching(bounds).workArea;
  const centerX = bounds.x + bounds.width / 2;
  return (
    centerX > workArea.x &&
    centerX < workArea.x + workArea.width &&
    bounds.y < workArea.y + workArea.height &&
    bounds.y + bounds.height > workArea.y
  );
}

/**
 * Blocks navigation outside `APP_URL`, opens links in the default browser, and denies every permission but
 * clipboard writes.
 */
function restrictWebContents(contents: WebContents): void {
  const staticRoutes = createStaticRoutes();
  contents.session.protocol.handle('https', (request) =>
    request.url.startsWith(APP_URL) ? staticRoutes.fetch(request) : Response.error(),
  );
  contents.on('will-navigate', (event) => {
    if (!event.url.startsWith(APP_URL)) event.preventDefault();
  });
  contents.setWindowOpenHandler(({ url }) => {
    if (/^https?:\/\//.test(url)) void shell.openExternal(url);
    return { action: 'deny' };
  });
  contents.session.setPermissionRequestHandler((_contents, permission, callback) =>
    callback(permission === 'clipboard-sanitized-write'),
  );
  // On Windows and Linux, Chromium would otherwise download a dictionary.
  contents.session.setSpellCheckerLanguages([]);
}

async function showCrashDialog(window: BrowserWindow): Promise<void> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'error',
    message: 'The window stopped unexpectedly.',
    detail: 'Your bank, suites and presets are safe.',
    buttons: ['Reload', 'Quit'],
  });
  if (response === 0) window.reload();
  else app.quit();
}

export function openMainWindow(): BrowserWindow {
  const savedState = readPreferences().window;
  const window = new BrowserWindow({
    title: app.name,
    icon: join(RESOURCES_DIRECTORY, 'icon.png'),
    width: 1320,
    height: 860,
    ...(savedState && isOnScreen(savedState.bounds) && savedState.bounds),
    minWidth: 900,
    minHeight: 600,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#131417' : '#f7f7f8',
    webPreferences: {
      preload: join(import.meta.dirname, '../preload/index.cjs'),
      contextIsolation: true,
      sandbox: true,
      spellcheck: false,
    },
  });
  if (savedState?.isMaximized) window.maximize();
  window.on('close', () =>
    updatePreferences({ window: { bounds: window.getNormalBounds(), isMaximized: window.isMaximized() } }),
  );
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    // The engine process and its jobs keep running, so a reload loses only unsaved renderer state.
    if (reason !== 'clean-exit' && reason !== 'launch-failed') void showCrashDialog(window);
  });
  restrictWebContents(window.webContents);
  void window.loadURL(APP_URL);
  return window;
}
