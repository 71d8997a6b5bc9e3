import { FONT_FAMILY, type Palette } from '../../../theme/palette.ts';
import type { Coloring } from './coloring.ts';
import type { DotLayer } from './dots.ts';
import { getPoint, toScreenCoordinates, type MapView } from './view.ts';

/** The map's current on-screen state. */
export interface MapScene {
  view: MapView;
  points: Float32Array;
  layers: DotLayer[];
  /**
   * Labels and markers, styled only with presentation attributes so that they render identically in an exported
   * file.
   */
  overlay: SVGSVGElement;
}

const LEGEND_WIDTH_PX = 190;
const LEGEND_LINE_HEIGHT_PX = 20;
const PNG_SCALE = 2;
/**
 * Opacity applies once per path, even where it overlaps itself, so dots are split over many short paths to show
 * density.
 */
const DOTS_PER_PATH = 64;

function createSvgElement(
  name: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
) {
  const node = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, String(value));
  node.append(...children);
  return node;
}

/** Draws each dot as a zero-length line with round caps, which takes a fifth of the markup of a `<circle>`. */
function renderDotLayer(
  { view, points }: MapScene,
  { rows, colors, getGroupIndex, radius, opacity }: DotLayer,
) {
  const group = createSvgElement('g', {
    'stroke-width': 2 * radius,
    'stroke-opacity': opacity,
    'stroke-linecap': 'round',
  });
  const pendingSegments = colors.map((): string[] => []);
  const flushPath = (groupIndex: number) =>
    group.append(
      createSvgElement('path', {
        stroke: colors[groupIndex],
        d: pendingSegments[groupIndex].splice(0).join(''),
      }),
    );
  for (const row of rows) {
    const [x, y] = toScreenCoordinates(view, getPoint(points, row));
    if (x < 0 || y < 0 || x > view.width || y > view.height) continue;
    if (pendingSegments[getGroupIndex(row)].push(`M${x.toFixed(1)} ${y.toFixed(1)}h0`) === DOTS_PER_PATH)
      flushPath(getGroupIndex(row));
  }
  pendingSegments.forEach((dots, groupIndex) => dots.length > 0 && flushPath(groupIndex));
  return group;
}

/** Renders `scene` with the legend to its right, as a PNG or SVG blob. */
export async function renderMapImage(
  scene: MapScene,
  title: string,
  { legend }: Coloring,
  palette: Palette,
  format: 'png' | 'svg',
): Promise<Blob> {
  const width = scene.view.width + LEGEND_WIDTH_PX;
  const height = Math.max(scene.view.height, (legend.length + 2) * LEGEND_LINE_HEIGHT_PX);
  const entries = legend.flatMap(({ label, color }, index) => [
    createSvgElement('circle', { cx: 5, cy: (index + 2) * LEGEND_LINE_HEIGHT_PX - 4, r: 5, fill: color }),
    createSvgElement('text', { x: 16, y: (index + 2) * LEGEND_LINE_HEIGHT_PX }, label),
  ]);
  const svg = createSvgElement(
    'svg',
    { width, height, viewBox: `0 0 ${width} ${height}`, 'font-family': FONT_FAMILY, 'font-size': 12 },
    createSvgElement('rect', { width, height, fill: palette.surface }),
    ...scene.layers.map((layer) => renderDotLayer(scene, layer)),
    scene.overlay.cloneNode(true),
    createSvgElement(
      'g',
      { transform: `translate(${scene.view.width + 16} 4)`, fill: palette.text },
      createSvgElement('text', { y: LEGEND_LINE_HEIGHT_PX, 'font-weight': 600 }, title),
      ...entries,
    ),
  );
  const blob = new Blob([new XMLSerializer().serializeToString(svg)], { type: 'image/svg+xml' });
  if (format === 'svg') return blob;

  const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(width * PNG_SCALE, height * PNG_SCALE);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
