import { MediaQuery } from 'svelte/reactivity';
import { DARK_PALETTE, FONT_FAMILY, LIGHT_PALETTE, formatCssVariables } from './palette.ts';

export const THEME_CHOICES = ['system', 'light', 'dark'] as const;

type ThemeChoice = (typeof THEME_CHOICES)[number];

// Stored in `localStorage`, not in the engine, so that the first frame already has the right colors.
const STORAGE_KEY = 'theme';

const systemIsDark = new MediaQuery('(prefers-color-scheme: dark)');

class Theme {
  choice: ThemeChoice = $state(
    THEME_CHOICES.find((choice) => choice === localStorage.getItem(STORAGE_KEY)) ?? 'system',
  );
  readonly isDark = $derived(this.choice === 'system' ? systemIsDark.current : this.choice === 'dark');
  readonly colors = $derived(this.isDark ? DARK_PALETTE : LIGHT_PALETTE);
}

export const theme = new Theme();

/** Applies the current theme to the document and persists `theme.choice`. Must be called in an effect. */
export function applyTheme(): void {
  const scheme = theme.isDark ? 'dark' : 'light';
  document.documentElement.style.cssText = `color-scheme:${scheme};font-family:${FONT_FAMILY};${formatCssVariables(theme.colors)}`;
  localStorage.setItem(STORAGE_KEY, theme.choice);
}
