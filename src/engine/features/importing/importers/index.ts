import type { Importer } from '../importer.ts';
import { createLogImporter, type LogReader } from '../log-reader.ts';
import { deepEvalReader } from './deepeval.ts';
import { helmReader } from './helm.ts';
import { inspectReader } from './inspect.ts';
import { lightevalReader } from './lighteval.ts';
import { lmEvalReader } from './lm-eval.ts';
import { longImporter } from './long.ts';
import { promptfooTableReader } from './promptfoo-table.ts';
import { promptfooReader } from './promptfoo.ts';
import { ragasImporter } from './ragas.ts';
import { rateImporter } from './rate.ts';
import { togmalImporter } from './togmal.ts';
import { wideImporter } from './wide.ts';

/** Those that read a JSON document precede those that read a table. */
export const LOG_READERS: LogReader[] = [
  helmReader,
  inspectReader,
  deepEvalReader,
  promptfooReader,
  promptfooTableReader,
  lmEvalReader,
  lightevalReader,
];

/** The first importer that recognizes a file reads it, so specific formats precede generic ones. */
export const IMPORTERS: Importer[] = [
  ...LOG_READERS.map(createLogImporter),
  togmalImporter,
  ragasImporter,
  rateImporter,
  longImporter,
  wideImporter,
];
