import type { Catalog } from '../../../../core/explore/catalog.ts';
import type { Topic } from '../../../../core/explore/topics.ts';
import { capitalize } from '../../../text/format.ts';
import { toScreenCoordinates, type MapView } from './view.ts';

/**
 * A domain label (no `span`), shown at every zoom level, or a topic label, shown once its `span` is wide enough
 * on screen.
 */
export type MapLabel = Omit<Topic, 'span'> & { span?: number };

const GRID_SIZE = 16;
const CHARACTER_WIDTH_PX = 6.8;
const LINE_HEIGHT_PX = 18;
/** Minimum on-screen width of a topic's grid cell for its label to be shown. */
const MIN_TOPIC_SPAN_PX = 110;

/**
 * One label per domain, at the centroid of the grid cell that holds the most of its rows, sorted by descending
 * cell count.
 */
export function computeDomainLabels({ domains, domain }: Catalog, points: Float32Array): MapLabel[] {
  const cells = new Map<number, { domain: number; count: number; x: number; y: number }>();
  const getBinIndex = (value: number) => Math.max(0, Math.min(GRID_SIZE - 1, Math.floor(value * GRID_SIZE)));
  domain.forEach((domainIndex, row) => {
    const key =
      (domainIndex * GRID_SIZE + getBinIndex(points[2 * row])) * GRID_SIZE + getBinIndex(points[2 * row + 1]);
    let cell = cells.get(key);
    if (!cell) cells.set(key, (cell = { domain: domainIndex, count: 0, x: 0, y: 0 }));
    cell.count++;
    cell.x += points[2 * row];
    cell.y += points[2 * row + 1];
  });
  const labels = new Map<number, MapLabel>();
  for (const { domain, count, x, y } of [...cells.values()].sort((a, b) => b.count - a.count)) {
    if (!labels.has(domain))
      labels.set(domain, { text: capitalize(domains[domain]).slice(0, 32), place: [x / count, y / count] });
  }
  return [...labels.values()];
}

/**
 * Greedy label placement: returns the `labels` that are inside `view` and overlap no earlier label, in screen
 * coordinates.
 */
export function layOutLabels(labels: MapLabel[], view: MapView): MapLabel[] {
  const estimateHalfWidth = (text: string) => (text.length * CHARACTER_WIDTH_PX) / 2 + 3;
  const visibleLabels: MapLabel[] = [];
  for (const { text, place: position, span } of labels) {
    if (span && span * view.scale < MIN_TOPIC_SPAN_PX) continue;
    const [x, y] = toScreenCoordinates(view, position);
    if (x < 0 || x > view.width || y < LINE_HEIGHT_PX || y > view.height - LINE_HEIGHT_PX) continue;
    const clampedX = Math.max(estimateHalfWidth(text), Math.min(view.width - estimateHalfWidth(text), x));
    const overlapsLabel = (other: MapLabel) =>
      Math.abs(other.place[0] - clampedX) < estimateHalfWidth(text) + estimateHalfWidth(other.text) &&
      Math.abs(other.place[1] - y) < LINE_HEIGHT_PX;
    if (!visibleLabels.some((other) => other.text === text || overlapsLabel(other)))
      visibleLabels.push({ text, span, place: [clampedX, y] });
  }
  return visibleLabels;
}
