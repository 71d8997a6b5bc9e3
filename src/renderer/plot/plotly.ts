import type * as Plotly from 'plotly.js';
import { LIGHT_PALETTE } from '../theme/palette.ts';
import { buildFigureSpec, type Figure } from './figure.ts';

let renderQueue: Promise<unknown> = Promise.resolve();

/**
 * Lazy-loads Plotly, which is most of the bundle size. Each caller resolves in a separate event-loop task, so
 * that rendering many plots at once does not block the UI thread.
 */
export async function loadPlotly(): Promise<typeof Plotly> {
  const bundle = await import('plotly.js-cartesian-dist-min');
  await (renderQueue = renderQueue.then(() => new Promise((resolve) => setTimeout(resolve))));
  return bundle.default;
}

export interface ImageOptions {
  format: 'png' | 'svg';
  width: number;
  height: number;
}

/** Renders `figure` to a data URL. Always uses the light palette, because exported images are meant for documents. */
export async function renderFigureImage(figure: Figure, options: ImageOptions): Promise<string> {
  const plotly = await loadPlotly();
  return plotly.toImage(buildFigureSpec(figure, LIGHT_PALETTE), {
    ...options,
    scale: options.format === 'png' ? 2 : 1,
  });
}

export function dataUrlToBlob(dataUrl: string): Blob {
  const [header, body] = dataUrl.split(',');
  // `fetch` could decode this, but the content security policy blocks fetching data URLs.
  return new Blob([
    header.endsWith('base64')
      ? Uint8Array.from(atob(body), (byte) => byte.charCodeAt(0))
      : decodeURIComponent(body),
  ]);
}
