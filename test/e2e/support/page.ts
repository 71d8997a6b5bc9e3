import { readFileSync } from 'node:fs';
import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { expect, type App } from './app.ts';

export const getButton = (page: Page, name: string | RegExp) =>
  page.getByRole('button', { name, exact: true });
export const getCombobox = (page: Page, name: string) => page.getByRole('combobox', { name, exact: true });
export const getRegion = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

/** Clicks the button named `menu`, then the menu item named `item`. */
export async function clickMenuItem(page: Page, menu: string, item: string) {
  await getButton(page, menu).click();
  await page.getByRole('menuitem', { name: item }).click();
}

/** Stubs the save dialog with the file `name`, runs `triggerSave` and returns the saved file's text. */
export async function readSavedFile(
  app: App,
  name: string,
  triggerSave: () => Promise<void>,
): Promise<string> {
  const path = await app.stubSaveDialog(name);
  await triggerSave();
  await expect(() => expect(readFileSync(path).length).toBeGreaterThan(0)).toPass();
  return readFileSync(path, 'utf8');
}

/**
 * Fails if a number overflows its table cell, or if axe reports a serious or critical violation in the dark or
 * light theme.
 */
export async function expectAccessible(page: Page) {
  const overflowingValues = await page
    .locator('td.number')
    .evaluateAll((cells) =>
      cells.filter((cell) => cell.scrollWidth > cell.clientWidth).map((cell) => cell.textContent),
    );
  expect(overflowingValues).toEqual([]);
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await expect(page.locator('html')).toHaveCSS('color-scheme', colorScheme);
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect(
      serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme} ${id}: ${html}`)),
    ).toEqual([]);
  }
}
