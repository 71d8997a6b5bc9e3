import type { Point } from '../../../../core/explore/placement.ts';

/** The viewport transform: map point `[x, y]` is drawn at `[left + x × scale, top + y × scale]`, in CSS pixels. */
export interface MapView {
  width: number;
  height: number;
  left: number;
  top: number;
  scale: number;
}

export const getPoint = (points: Float32Array, row: number): Point => [points[2 * row], points[2 * row + 1]];

export const toScreenCoordinates = ({ left, top, scale }: MapView, [x, y]: Point): Point => [
  left + x * scale,
  top + y * scale,
];

export const toMapCoordinates = ({ left, top, scale }: MapView, [x, y]: Point): Point => [
  (x - left) / scale,
  (y - top) / scale,
];

/** The element of `rows` nearest to `screenPoint`, or undefined if none is within `radiusPx`. */
export function findNearestRow(
  view: MapView,
  points: Float32Array,
  rows: Int32Array,
  screenPoint: Point,
  radiusPx: number,
): number | undefined {
  const [x, y] = toMapCoordinates(view, screenPoint);
  let nearestRow: number | undefined;
  let minSquaredDistance = (radiusPx / view.scale) ** 2;
  for (const row of rows) {
    const squaredDistance = (points[2 * row] - x) ** 2 + (points[2 * row + 1] - y) ** 2;
    if (squaredDistance < minSquaredDistance) [nearestRow, minSquaredDistance] = [row, squaredDistance];
  }
  return nearestRow;
}
