import { createSeededRandom, type Random } from '../math/random.ts';

/**
 * An additive ensemble of complete binary trees in concatenated arrays. The children of node `n` are `2n + 1`
 * and `2n + 2`; a row goes right when its input exceeds `threshold`. An unsplit node sends every row left.
 */
export interface TreeEnsemble {
  input: Uint8Array;
  threshold: Float32Array;
  /** Also set for internal nodes, so that a prediction can be attributed to inputs (Saabas method). */
  value: Float32Array;
}

const DEPTH = 6;
const NODES_PER_TREE = 2 ** (DEPTH + 1) - 1;
const INTERNAL_NODE_COUNT = 2 ** DEPTH - 1;
const TREE_COUNT = 200;
const LEARNING_RATE = 0.09;
const MIN_LEAF_SIZE = 80;
const LEAF_L2_PENALTY = 50;
const SPLIT_CANDIDATE_COUNT = 20;

/**
 * Sum of the trees' outputs for `inputs`. If `effects` is given, each split's contribution is added at the index
 * of its input.
 */
export function predictEnsemble(
  { input, threshold, value }: TreeEnsemble,
  inputs: Float32Array,
  effects?: Float64Array,
): number {
  let sum = 0;
  for (let root = 0; root < value.length; root += NODES_PER_TREE) {
    let node = 0;
    while (node < INTERNAL_NODE_COUNT) {
      const child = 2 * node + 1 + Number(inputs[input[root + node]] > threshold[root + node]);
      if (effects) effects[input[root + node]] += value[root + child] - value[root + node];
      node = child;
    }
    sum += value[root + node];
  }
  return sum;
}

export function averageEnsembles(ensembles: TreeEnsemble[]): TreeEnsemble {
  return {
    input: Uint8Array.from(ensembles.flatMap(({ input }) => [...input])),
    threshold: Float32Array.from(ensembles.flatMap(({ threshold }) => [...threshold])),
    value: Float32Array.from(
      ensembles.flatMap(({ value }) => [...value]),
      (value) => value / ensembles.length,
    ),
  };
}

/** The training data of one fit. */
interface BoostingState {
  /** Column-major inputs: one array per feature, with one entry per row. */
  columns: Float32Array[];
  residuals: Float32Array;
  random: Random;
}

/**
 * Gradient boosting with squared-error loss over `rows` of `inputs`; `targets` is parallel to `rows`. Each node
 * uses the best of `SPLIT_CANDIDATE_COUNT` random splits (as in extremely randomized trees), which overfits
 * noisy targets less than an exhaustive search.
 */
export function fitGradientBoosting(
  inputs: Float32Array,
  featureCount: number,
  rows: Int32Array,
  targets: Float32Array,
  seed: number,
): TreeEnsemble {
  const nodeCount = rows.length < 2 * MIN_LEAF_SIZE ? 0 : TREE_COUNT * NODES_PER_TREE;
  const trees = {
    input: new Uint8Array(nodeCount),
    threshold: new Float32Array(nodeCount).fill(Infinity),
    value: new Float32Array(nodeCount),
  };
  const state = {
    columns: Array.from({ length: featureCount }, (_, input) =>
      targets.map((_, index) => inputs[rows[index] * featureCount + input]),
    ),
    residuals: targets.slice(),
    random: createSeededRandom(seed),
  };
  const rootRows = rows.map((_, index) => index);
  for (let root = 0; root < nodeCount; root += NODES_PER_TREE) growSubtree(trees, root, 0, rootRows, state);
  return trees;
}

/** Grows the subtree at `node` from `nodeRows`, and subtracts its leaf values from their residuals. */
function growSubtree(
  trees: TreeEnsemble,
  root: number,
  node: number,
  nodeRows: Int32Array,
  state: BoostingState,
): void {
  const { residuals, columns } = state;
  let sum = 0;
  for (let index = 0; index < nodeRows.length; index++) sum += residuals[nodeRows[index]];
  const value = (LEARNING_RATE * sum) / (nodeRows.length + LEAF_L2_PENALTY);
  const split =
    node < INTERNAL_NODE_COUNT && nodeRows.length >= 2 * MIN_LEAF_SIZE
      ? findBestSplit(nodeRows, sum, state)
      : null;
  if (!split) {
    for (let descendant = node; descendant < NODES_PER_TREE; descendant = 2 * descendant + 1)
      trees.value[root + descendant] = value;
    for (let index = 0; index < nodeRows.length; index++) residuals[nodeRows[index]] -= value;
    return;
  }

  const { input, threshold, rightCount } = split;
  trees.value[root + node] = value;
  trees.input[root + node] = input;
  trees.threshold[root + node] = threshold;
  const partitioned = new Int32Array(nodeRows.length);
  const leftCount = nodeRows.length - rightCount;
  for (let index = 0, left = 0, right = leftCount; index < nodeRows.length; index++) {
    partitioned[columns[input][nodeRows[index]] > threshold ? right++ : left++] = nodeRows[index];
  }
  growSubtree(trees, root, 2 * node + 1, partitioned.subarray(0, leftCount), state);
  growSubtree(trees, root, 2 * node + 2, partitioned.subarray(leftCount), state);
}

const computeSplitGain = (sum: number, count: number) => (sum * sum) / (count + LEAF_L2_PENALTY);

function findBestSplit(nodeRows: Int32Array, sum: number, { columns, residuals, random }: BoostingState) {
  let best = null;
  let bestGain = computeSplitGain(sum, nodeRows.length);
  for (let candidate = 0; candidate < SPLIT_CANDIDATE_COUNT; candidate++) {
    const input = Math.floor(random() * columns.length);
    const column = columns[input];
    const threshold = column[nodeRows[Math.floor(random() * nodeRows.length)]];
    let rightSum = 0;
    let rightCount = 0;
    for (let index = 0; index < nodeRows.length; index++) {
      // Branchless, because the comparison is unpredictable for the CPU.
      const isRight = Number(column[nodeRows[index]] > threshold);
      rightSum += isRight * residuals[nodeRows[index]];
      rightCount += isRight;
    }
    const leftCount = nodeRows.length - rightCount;
    const gain = computeSplitGain(rightSum, rightCount) + computeSplitGain(sum - rightSum, leftCount);
    if (Math.min(leftCount, rightCount) < MIN_LEAF_SIZE || gain <= bestGain) continue;
    bestGain = gain;
    best = { input, threshold, rightCount };
  }
  return best;
}
