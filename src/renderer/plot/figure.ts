import type { Data, Layout } from 'plotly.js';
import { FONT_FAMILY, type Palette } from '../theme/palette.ts';

export interface FigureSpec {
  data: Data[];
  layout: Partial<Layout>;
}

/** A plot as a function of the palette, so that one definition serves both themes and the reports. */
export type Figure = (colors: Palette) => FigureSpec;

/** Evaluates `figure` with `colors`, escapes its strings and applies the app's layout template. */
export function buildFigureSpec(figure: Figure, colors: Palette): FigureSpec {
  const { data, layout } = escapeStrings(figure(colors)) as FigureSpec;
  const axis = {
    gridcolor: colors.border,
    linecolor: colors.borderStrong,
    zeroline: false,
    automargin: true,
    fixedrange: true,
    ticklabelstandoff: 4,
    title: { standoff: 10, font: { size: 11.5 } },
  };
  const style: Partial<Layout> = {
    font: { family: FONT_FAMILY, size: 11.5, color: colors.textMuted },
    paper_bgcolor: colors.surface,
    plot_bgcolor: colors.surface,
    colorway: [colors.accent],
    margin: { l: 8, r: 12, t: 8, b: 8 },
    xaxis: axis,
    yaxis: axis,
    legend: { orientation: 'h', x: 0, y: 1.02, yanchor: 'bottom' },
    hovermode: 'closest',
    hoverlabel: {
      bgcolor: colors.text,
      bordercolor: colors.text,
      align: 'left',
      font: { family: FONT_FAMILY, size: 12, color: colors.page },
    },
  };
  return { data, layout: { template: { layout: style }, ...layout } };
}

/**
 * Plotly interprets a subset of HTML in labels, so every string is escaped and each newline becomes `<br>`. Keys
 * ending in `template` are not escaped: pass user text to them only through `text` or `customdata`, and avoid
 * bold and italics, which Plotly renders with inline styles that the content security policy blocks.
 */
function escapeStrings(value: unknown): unknown {
  if (typeof value === 'string') return escapeHtml(value).replaceAll('\n', '<br>');
  if (Array.isArray(value)) return value.map(escapeStrings);
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, child]) => [
      key,
      key.endsWith('template') ? child : escapeStrings(child),
    ]),
  );
}

/**
 * Escapes `text` for element content, not for attributes: quotes are left alone because Plotly would display
 * their entities literally.
 */
export function escapeHtml(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}
