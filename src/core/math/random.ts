import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { mersenne } from 'pure-rand/generator/mersenne';

/** Returns a uniform random number in [0, 1). */
export type Random = () => number;

export function createSeededRandom(seed: number): Random {
  const generator = mersenne(seed);
  return () => uniformFloat64(generator);
}

/** Fisher-Yates shuffle, in place; returns `items`. */
export function shuffleInPlace<Items extends { length: number; [index: number]: unknown }>(
  items: Items,
  random: Random,
): Items {
  for (let index = items.length - 1; index > 0; index--) {
    const swapIndex = Math.floor(random() * (index + 1));
    const item = items[index];
    items[index] = items[swapIndex];
    items[swapIndex] = item;
  }
  return items;
}
