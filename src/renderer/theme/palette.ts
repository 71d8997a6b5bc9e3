import { mapScorers } from '../../core/scoring/scorers/index.ts';

/** All of the app's colors. Styles read them as CSS variables (`textMuted` is `--text-muted`), and plots as values. */
export const LIGHT_PALETTE = {
  page: '#f7f7f8',
  surface: '#ffffff',
  sunken: '#f0f1f3',
  hover: '#e9eaee',
  border: '#e2e3e8',
  borderStrong: '#c3c6cf',
  text: '#1a1c22',
  textMuted: '#5c616e',
  accent: '#3558d6',
  accentSoft: '#e9edfc',
  onAccent: '#ffffff',
  good: '#17703f',
  warning: '#855a00',
  danger: '#bb2432',

  ...mapScorers(({ color }) => color.light),
  lowSimilarity: '#d96c0b',
  variance: '#8f3f0a',
  lowAverage: '#f2b25c',
  heatPeak: '#ee5f45',

  minimal: '#17703f',
  low: '#0c6a80',
  moderate: '#855a00',
  high: '#ad420b',
  critical: '#b3183c',
};

export type Palette = typeof LIGHT_PALETTE;

export const DARK_PALETTE: Palette = {
  page: '#131417',
  surface: '#1b1d21',
  sunken: '#24262c',
  hover: '#2b2e35',
  border: '#2d3037',
  borderStrong: '#4a4e59',
  text: '#e9eaee',
  textMuted: '#a1a6b3',
  accent: '#8ba4ff',
  accentSoft: '#252c48',
  onAccent: '#10142a',
  good: '#62cf92',
  warning: '#e8bf55',
  danger: '#ff8f96',

  ...mapScorers(({ color }) => color.dark),
  lowSimilarity: '#f59a45',
  variance: '#c0601c',
  lowAverage: '#fbd9a0',
  heatPeak: '#b8372a',

  minimal: '#62cf92',
  low: '#62c6dc',
  moderate: '#e8bf55',
  high: '#ff9d66',
  critical: '#ff8fa6',
};

export const FONT_FAMILY = "'Inter Variable', Inter, system-ui, sans-serif";

/** The palette as CSS declarations. */
export function formatCssVariables(palette: Palette): string {
  return Object.entries(palette)
    .map(([name, color]) => `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}:${color};`)
    .join('');
}
