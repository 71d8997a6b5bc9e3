import { UMAP } from 'umap-js';
import { DIMENSIONS } from '../../../core/datasets/corpus.ts';
import { interpolateMapPosition } from '../../../core/explore/placement.ts';
import { computeQuantile } from '../../../core/math/quantile.ts';
import { createSeededRandom, shuffleInPlace } from '../../../core/math/random.ts';
import type { ReportProgress } from '../../../shared/progress.ts';
import { computeNeighborLists } from '../../vector-index/neighbor-lists.ts';

/** Returns the vectors of `rows` as a row-major matrix. */
export type VectorReader = (rows: Int32Array) => Float32Array;

/** Rows with UMAP coordinates, from which the coordinates of other rows are interpolated. */
export interface Landmarks {
  rows: Int32Array;
  /** Interleaved x and y of each row, approximately in [0, 1]. */
  points: Float32Array;
}

/**
 * umap-js uses random initialization, which fragments large clusters. The layout of a small sample converges
 * well, so it initializes the larger one.
 */
const UMAP_STAGES = [
  { size: 1500, epochs: 400 },
  { size: 10_000, epochs: 120 },
];
const UMAP_NEIGHBOR_COUNT = 15;
/** Approximate width of a converged UMAP embedding, in UMAP's units. */
const UMAP_EXTENT = 14;
/**
 * In each epoch, a point farther from the center than `radiusFactor` times the median radius loses the fraction
 * `rate` of the excess.
 */
const OUTLIER_CONTRACTION = { radiusFactor: 1.5, rate: 0.03 };
const PROJECTION_NEIGHBOR_COUNT = 8;
/** Amplitude of the random offset that keeps duplicate questions from overlapping. */
const JITTER = 0.003;
/** Number of rows whose vectors are in memory at once. */
const CHUNK_SIZE = 16_384;

/**
 * Computes a UMAP layout of a seeded sample of the `rowCount` rows. The sample size is capped, which bounds the
 * run time.
 */
export async function computeLandmarkLayout(
  rowCount: number,
  readVectors: VectorReader,
  report: ReportProgress,
): Promise<Landmarks> {
  const random = createSeededRandom(1);
  const order = shuffleInPlace(
    Int32Array.from({ length: rowCount }, (_, row) => row),
    random,
  );
  const total = UMAP_STAGES.reduce(
    (sum, { size: sampleSize, epochs }) => sum + Math.min(sampleSize, rowCount) * epochs,
    0,
  );
  let done = 0;
  let landmarks: Landmarks = { rows: new Int32Array(), points: new Float32Array() };
  for (const { size: sampleSize, epochs } of UMAP_STAGES) {
    const rows = order.slice(0, sampleSize);
    const umap = await initializeUmap(readVectors(rows), epochs);
    if (landmarks.rows.length > 0) {
      const initialPoints = await projectRows(rows, landmarks, readVectors);
      umap
        .getEmbedding()
        .forEach((point, index) =>
          point.splice(
            0,
            2,
            initialPoints[2 * index] * UMAP_EXTENT,
            initialPoints[2 * index + 1] * UMAP_EXTENT,
          ),
        );
    }
    for (let epoch = 0; epoch < epochs; epoch++) {
      umap.step();
      contractOutliers(umap.getEmbedding());
      report({ step: 'Laying out the map', done: (done += rows.length), total });
    }
    landmarks = { rows, points: scaleToUnitSquare(umap.getEmbedding()) };
  }
  return landmarks;
}

async function initializeUmap(vectors: Float32Array, epochs: number): Promise<UMAP> {
  const rowCount = vectors.length / DIMENSIONS;
  // Precompute the k-NN graph: umap-js searches plain arrays, which takes longer than the layout itself.
  const width = Math.min(UMAP_NEIGHBOR_COUNT, rowCount - 1);
  const { rows, similarity } = await computeNeighborLists({ vectors }, { vectors }, { width });
  const toNestedArrays = (values: Int32Array | Float32Array) =>
    Array.from({ length: rowCount }, (_, row) => Array.from(values.subarray(row * width, (row + 1) * width)));
  const umap = new UMAP({ nNeighbors: width, nEpochs: epochs, minDist: 0.25, random: createSeededRandom(1) });
  umap.setPrecomputedKNN(
    toNestedArrays(rows),
    toNestedArrays(similarity.map((value) => Math.max(0, 1 - value))),
  );
  umap.initializeFit(Array.from({ length: rowCount }, () => []));
  return umap;
}

/**
 * Moves outliers toward the center. A disconnected component of the k-NN graph has no attractive force, so it
 * would drift away and leave the map mostly empty.
 */
function contractOutliers(points: number[][]): void {
  const center = [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
  const radii = Float64Array.from(points, ([x, y]) => Math.sqrt((x - center[0]) ** 2 + (y - center[1]) ** 2));
  const maxRadius = OUTLIER_CONTRACTION.radiusFactor * computeQuantile(radii.toSorted(), 0.5);
  points.forEach((point, index) => {
    if (radii[index] <= maxRadius) return;
    const fraction = OUTLIER_CONTRACTION.rate * (1 - maxRadius / radii[index]);
    for (const axis of [0, 1]) point[axis] -= fraction * (point[axis] - center[axis]);
  });
}

/**
 * Preserves the aspect ratio. Scales by the 0.2% and 99.8% quantiles, so a few outliers may fall outside [0, 1]
 * rather than shrink the rest.
 */
function scaleToUnitSquare(points: number[][]): Float32Array {
  const extents = [0, 1].map((axis) => {
    const sorted = Float64Array.from(points, (point) => point[axis]).sort();
    return [computeQuantile(sorted, 0.002), computeQuantile(sorted, 0.998)];
  });
  const width = Math.max(...extents.map(([low, high]) => high - low));
  return Float32Array.from(points.flat(), (value, index) => {
    const [low, high] = extents[index % 2];
    return 0.5 + (value - (low + high) / 2) / width;
  });
}

/**
 * Interleaved x and y for each of `rows`: a landmark's own coordinates, or else a position interpolated from the
 * nearest landmarks.
 */
export async function projectRows(
  rows: Int32Array,
  landmarks: Landmarks,
  readVectors: VectorReader,
  report?: ReportProgress,
): Promise<Float32Array> {
  const base = { vectors: readVectors(landmarks.rows) };
  const landmarkIndexByRow = new Map(Array.from(landmarks.rows, (row, index) => [row, index]));
  const points = new Float32Array(2 * rows.length);
  const pendingIndexes: number[] = [];
  rows.forEach((row, index) => {
    const landmarkIndex = landmarkIndexByRow.get(row);
    if (landmarkIndex === undefined) pendingIndexes.push(index);
    else points.set(landmarks.points.subarray(2 * landmarkIndex, 2 * landmarkIndex + 2), 2 * index);
  });

  const random = createSeededRandom(1);
  const width = PROJECTION_NEIGHBOR_COUNT;
  for (let start = 0; start < pendingIndexes.length; start += CHUNK_SIZE) {
    const chunk = pendingIndexes.slice(start, start + CHUNK_SIZE);
    const onDone = (done: number) =>
      report?.({ step: 'Placing the questions', done: start + done, total: pendingIndexes.length });
    const lists = await computeNeighborLists(
      base,
      { vectors: readVectors(Int32Array.from(chunk, (index) => rows[index])) },
      { width, onDone },
    );
    chunk.forEach((index, query) => {
      const listRange = [query * width, (query + 1) * width] as const;
      const [x, y] = interpolateMapPosition(
        landmarks.points,
        lists.rows.subarray(...listRange),
        lists.similarity.subarray(...listRange),
      );
      points.set([x + (random() - random()) * JITTER, y + (random() - random()) * JITTER], 2 * index);
    });
  }
  return points;
}
