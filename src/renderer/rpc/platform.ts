import type { Bridge } from '../../preload/bridge.ts';
import { browserHost } from './browser-host.ts';
import { createDesktopHost } from './desktop-host.ts';

export type { MenuCommand } from '../../preload/bridge.ts';

/** Present only in the desktop app. */
export const bridge = (window as { togmal?: Bridge }).togmal;

export const isDesktop = bridge !== undefined;

export const {
  connect: connectClient,
  pickFiles,
  pickDirectory,
  getFileHandle,
  saveAs,
  saveBlob,
  onMenuCommand,
  getMcpLaunch,
} = bridge ? createDesktopHost(bridge) : browserHost;

/** Opens `url` in the user's default browser. */
export function openLink(url: string): void {
  window.open(url, '_blank', 'noopener');
}
