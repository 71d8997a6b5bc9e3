import { expect, it } from 'vitest';
import { fillImage, paintDots } from '../../src/renderer/screens/bank/map/dots.ts';

it.each([1, 63, 64, 200, 1000])(
  'paints each of %i dots once, at its own position and in its own color',
  (count) => {
    const [width, height] = [count + 2, 3];
    const image = { width, height, data: new Uint8ClampedArray(4 * width * height) } as ImageData;
    const rows = Int32Array.from({ length: count }, (_, row) => row);
    const points = Float32Array.from([...rows].flatMap((row) => [row, 0]));
    const layer = {
      rows,
      colors: ['#c80000', '#640000'],
      getGroupIndex: (row) => row % 2,
      radius: 0.5,
      opacity: 0.5,
    };
    fillImage(image, '#000000');
    paintDots(image, 1, { width, height, left: 1, top: 1, scale: 1 }, points, layer);
    const reds = [...rows].map((row) => image.data[4 * (width + 1 + row)]);
    expect(reds).toEqual([...rows].map((row) => (row % 2 ? 50 : 100)));
  },
);
