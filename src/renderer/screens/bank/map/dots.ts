import type { MapView } from './view.ts';

/** Rows drawn as dots of one size. */
export interface DotLayer {
  rows: Int32Array;
  /** As `#rrggbb`. */
  colors: string[];
  /** Index into `colors` for `row`. */
  getGroupIndex(row: number): number;
  /** In CSS pixels. */
  radius: number;
  opacity: number;
}

/** Dot radius in CSS pixels: increases with the view's `scale` and decreases with `dotCount`. */
export function computeDotRadius(dotCount: number, { scale }: MapView): number {
  return Math.min(4.5, Math.max(0.6, 0.57 * (scale / Math.sqrt(dotCount)) ** 0.62));
}

/**
 * A prime, so striding visits every block of rows exactly once, in an order that keeps any one source from being
 * drawn over all the others.
 */
const BLOCK_STRIDE = 1_000_003;
/** Rows are visited in contiguous blocks, because per-row random access would be dominated by cache misses. */
const BLOCK_SIZE = 64;

/**
 * Rasterizes `layer` directly into `image`, at `pixelRatio` device pixels per CSS pixel. A canvas path per dot
 * is much slower, and WebGL requires a GPU driver.
 */
export function paintDots(
  image: ImageData,
  pixelRatio: number,
  view: MapView,
  points: Float32Array,
  layer: DotLayer,
): void {
  const { data, width, height } = image;
  const { rows, getGroupIndex } = layer;
  const { halfSize, offsets, alphas } = rasterizeDisc(layer.radius * pixelRatio, layer.opacity, width);
  const channels = Int32Array.from(layer.colors.flatMap(parseHexColor));
  const bytes = new Uint8Array(data.buffer);
  const [left, top, scale] = [view.left * pixelRatio, view.top * pixelRatio, view.scale * pixelRatio];
  const blockCount = Math.ceil(rows.length / BLOCK_SIZE);

  for (let step = 0, blockStart = 0; step < blockCount * BLOCK_SIZE; step++) {
    if (step % BLOCK_SIZE === 0)
      blockStart = (((step / BLOCK_SIZE) * BLOCK_STRIDE) % blockCount) * BLOCK_SIZE;
    const index = blockStart + (step % BLOCK_SIZE);
    if (index >= rows.length) continue;
    const row = rows[index];
    const x = Math.floor(left + points[2 * row] * scale);
    const y = Math.floor(top + points[2 * row + 1] * scale);
    if (x < halfSize || y < halfSize || x >= width - halfSize || y >= height - halfSize) continue;
    const channelOffset = 3 * getGroupIndex(row);
    const red = channels[channelOffset];
    const green = channels[channelOffset + 1];
    const blue = channels[channelOffset + 2];
    const centerOffset = 4 * (y * width + x);
    for (let stampIndex = 0; stampIndex < offsets.length; stampIndex++) {
      const pixelOffset = centerOffset + offsets[stampIndex];
      bytes[pixelOffset] += ((red - bytes[pixelOffset]) * alphas[stampIndex] + 128) >> 8;
      bytes[pixelOffset + 1] += ((green - bytes[pixelOffset + 1]) * alphas[stampIndex] + 128) >> 8;
      bytes[pixelOffset + 2] += ((blue - bytes[pixelOffset + 2]) * alphas[stampIndex] + 128) >> 8;
    }
  }
}

export function fillImage({ data }: ImageData, color: string): void {
  const [packedColor] = new Uint32Array(Uint8Array.from([...parseHexColor(color), 255]).buffer);
  new Uint32Array(data.buffer).fill(packedColor);
}

const parseHexColor = (color: string) =>
  [1, 3, 5].map((offset) => parseInt(color.slice(offset, offset + 2), 16));

/**
 * An antialiased disc: each pixel's byte offset from the center in an image `width` pixels wide, and its alpha
 * in [0, 256].
 */
function rasterizeDisc(radius: number, opacity: number, width: number) {
  const halfSize = Math.ceil(radius);
  const offsets: number[] = [];
  const alphas: number[] = [];
  for (let y = -halfSize; y <= halfSize; y++) {
    for (let x = -halfSize; x <= halfSize; x++) {
      const coverage = Math.min(1, radius + 0.5 - Math.hypot(x, y));
      if (coverage < 0.15) continue;
      offsets.push(4 * (y * width + x));
      alphas.push(Math.round(256 * coverage * opacity));
    }
  }
  return { halfSize, offsets: Int32Array.from(offsets), alphas: Int32Array.from(alphas) };
}
