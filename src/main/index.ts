import { accessSync, constants, mkdirSync } from 'node:fs';
import { app, Menu } from 'electron';
import { resolvePaths } from '../engine/api/paths.ts';
import { buildMcpLaunchConfig } from '../server/mcp-launch.ts';
import { createDialogHandlers } from './dialogs.ts';
import { EngineProcess } from './engine-process.ts';
import { registerIpcHandlers } from './ipc.ts';
import { installMenus } from './menu.ts';
import { createServerHandlers } from './server-handlers.ts';
import { resolveSystemProxyVariables } from './system-proxy.ts';
import { openMainWindow } from './window.ts';

const { home, desktop: userDataDirectory } = resolvePaths({});

function startApp(): void {
  const engine = new EngineProcess();
  const serverHandlers = createServerHandlers(engine);
  // Deferred until the renderer connects: early in startup Chromium may not have loaded its proxy settings, and
  // reports no proxy.
  engine.on('connected', () => {
    resolveSystemProxyVariables()
      .then((variables) => engine.runCommand('setProxyVariables', variables))
      .catch(console.error);
  });
  engine.start();

  const window = openMainWindow();
  registerIpcHandlers(window, engine, {
    ...createDialogHandlers(window, engine),
    ...serverHandlers,
    getMcpLaunchConfig: async () => buildMcpLaunchConfig({ home }),
  });
  installMenus(window, home);

  app.on('second-instance', () => {
    if (window.isMinimized()) window.restore();
    window.focus();
  });
  app.once('will-quit', (event) => {
    event.preventDefault();
    void engine.close().finally(() => app.exit());
  });
}

/**
 * Puts Chromium's `userData`, which holds the single-instance lock, under `home`, so each home directory gets
 * one instance.
 */
function setUserDataDirectory(): void {
  try {
    mkdirSync(userDataDirectory, { recursive: true, mode: 0o700 });
    accessSync(userDataDirectory, constants.W_OK);
    app.setPath('userData', userDataDirectory);
  } catch {
    // Keep the default `userData`: in an unwritable directory the lock would fail and the app would quit silently.
    // The window reports the error.
  }
}

setUserDataDirectory();
if (app.requestSingleInstanceLock()) {
  // Prevents Electron from building its default menu.
  Menu.setApplicationMenu(null);
  void app.whenReady().then(startApp);
} else {
  app.quit();
}
