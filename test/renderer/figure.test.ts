import { expect, it } from 'vitest';
import { buildFigureSpec } from '../../src/renderer/plot/figure.ts';
import { LIGHT_PALETTE } from '../../src/renderer/theme/palette.ts';

it('escapes text anywhere in a figure, and leaves templates and typed arrays unchanged', () => {
  const markup = '<a href="x">R&D</a>\nnext';
  const escaped = '&lt;a href="x"&gt;R&amp;D&lt;/a&gt;<br>next';
  const x = Float32Array.of(1);
  const { data, layout } = buildFigureSpec(
    () => ({
      data: [{ name: markup, x, customdata: [[markup]], hovertemplate: '%{customdata[0]}<extra></extra>' }],
      layout: { annotations: [{ text: markup }] },
    }),
    LIGHT_PALETTE,
  );
  expect(data).toEqual([
    { name: escaped, x, customdata: [[escaped]], hovertemplate: '%{customdata[0]}<extra></extra>' },
  ]);
  expect(layout.annotations).toEqual([{ text: escaped }]);
});
