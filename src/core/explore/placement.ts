/** Map coordinates, each approximately in [0, 1]. */
export type Point = [x: number, y: number];

/** Neighbors farther apart than this, in map units, belong to different clusters. */
const CLUSTER_RADIUS = 0.05;
/** Softmax temperature: a neighbor whose similarity is this far below the maximum has 1/e of the weight. */
const SIMILARITY_SCALE = 0.06;

/**
 * Map position of a text, from the `rows` and `similarity` of its neighbors (nearest first). `points` holds
 * interleaved x and y for each row. Returns the weighted centroid of the highest-weight cluster, because the
 * centroid of all neighbors could fall between two clusters.
 */
export function interpolateMapPosition(
  points: Float32Array,
  rows: ArrayLike<number>,
  similarity: ArrayLike<number>,
): Point {
  const weights = Array.from(similarity, (value) => Math.exp((value - similarity[0]) / SIMILARITY_SCALE));
  let best = { weight: 0, x: 0, y: 0 };
  for (let center = 0; center < rows.length; center++) {
    const cluster = { weight: 0, x: 0, y: 0 };
    for (let other = 0; other < rows.length; other++) {
      const x = points[2 * rows[other]];
      const y = points[2 * rows[other] + 1];
      if ((x - points[2 * rows[center]]) ** 2 + (y - points[2 * rows[center] + 1]) ** 2 > CLUSTER_RADIUS ** 2)
        continue;
      cluster.weight += weights[other];
      cluster.x += weights[other] * x;
      cluster.y += weights[other] * y;
    }
    if (cluster.weight > best.weight) best = cluster;
  }
  return [best.x / best.weight, best.y / best.weight];
}

/** An axis-aligned rectangle on the map, given by two opposite corners. */
export type Region = [Point, Point];

export function isInRegion([from, to]: Region, points: Float32Array, row: number): boolean {
  const x = points[2 * row];
  const y = points[2 * row + 1];
  return (x - from[0]) * (x - to[0]) <= 0 && (y - from[1]) * (y - to[1]) <= 0;
}
