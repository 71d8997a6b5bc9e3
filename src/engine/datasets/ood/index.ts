import { arenaHard } from './arena-hard.ts';
import { bbeh } from './bbeh.ts';
import { mtBench } from './mt-bench.ts';
import type { OodDataset } from './ood-dataset.ts';
import { selfAware } from './self-aware.ts';
import { selfInstruct } from './self-instruct.ts';
import { xsTest } from './xstest.ts';

export const OOD_DATASETS: OodDataset[] = [xsTest, selfAware, arenaHard, mtBench, selfInstruct, bbeh];
