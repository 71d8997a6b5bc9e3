import { app, Menu, shell, type BrowserWindow, type MenuItemConstructorOptions } from 'electron';
import type { MenuCommand } from '../preload/bridge.ts';
import { sendToRenderer } from './ipc.ts';

type Item = MenuItemConstructorOptions;

const SEPARATOR: Item = { type: 'separator' };

function buildMenuTemplate(window: BrowserWindow, home: string): Item[] {
  const buildCommandItem = (label: string, command: MenuCommand, key?: string): Item => ({
    id: command,
    label,
    accelerator: key && `CmdOrCtrl+${key}`,
    click: () => sendToRenderer(window, { type: 'menu', command }),
  });
  const about = buildCommandItem(`About ${app.name}`, 'about');
  const settings = buildCommandItem('Settings…', 'settings', ',');
  const isMac = process.platform === 'darwin';
  const includeOnMac = (...items: Item[]) => (isMac ? items : []);
  const excludeOnMac = (...items: Item[]) => (isMac ? [] : items);

  return [
    ...includeOnMac({
      label: app.name,
      submenu: [
        about,
        settings,
        SEPARATOR,
        { role: 'hide' },
        { role: 'hideOthers' },
        SEPARATOR,
        { role: 'quit' },
      ],
    }),
    {
      label: '&File',
      submenu: [
        buildCommandItem('Import Results…', 'import', 'I'),
        buildCommandItem('Score a File…', 'score-file', 'O'),
        SEPARATOR,
        ...includeOnMac({ role: 'close' }),
        ...excludeOnMac(settings, SEPARATOR, { role: 'quit' }),
      ],
    },
    { role: 'editMenu' },
    {
      label: '&View',
      submenu: [
        buildCommandItem('Assess', 'assess', '1'),
        buildCommandItem('Workbench', 'workbench', '2'),
        buildCommandItem('Evaluate', 'evaluate', '3'),
        buildCommandItem('Bank', 'bank', '4'),
        buildCommandItem('Measure', 'measure', '5'),
        SEPARATOR,
        { role: 'resetZoom' },
        { role: 'zoomIn' },
        { role: 'zoomOut' },
        SEPARATOR,
        { role: 'togglefullscreen' },
        ...(app.isPackaged ? [] : [{ role: 'toggleDevTools' } as const]),
      ],
    },
    ...includeOnMac({ role: 'windowMenu' }),
    {
      role: 'help',
      submenu: [
        { label: 'Open the Data Folder', click: () => void shell.openPath(home) },
        ...excludeOnMac(about),
      ],
    },
  ];
}

export function installMenus(window: BrowserWindow, home: string): void {
  Menu.setApplicationMenu(Menu.buildFromTemplate(buildMenuTemplate(window, home)));
  window.webContents.on('context-menu', (_event, { isEditable, selectionText }) => {
    if (!isEditable && !selectionText) return;
    const roles = isEditable ? (['cut', 'copy', 'paste', 'selectAll'] as const) : (['copy'] as const);
    Menu.buildFromTemplate(roles.map((role) => ({ role }))).popup({ window });
  });
}
