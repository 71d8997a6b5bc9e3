import { parse } from 'node:path';
import type { Cell } from '../../tables/cell.ts';
import { OptionRequiredError } from './import-options.ts';
import type { Importer, ImportEntry, InputFile } from './importer.ts';
import { selectMetric } from './metric.ts';

/** One attempt in an evaluation tool's log. */
export interface LogRow extends Omit<ImportEntry, 'series' | 'values'> {
  /** Undefined if the log does not name the model. */
  model: string | undefined;
  scores: Map<string, Cell>;
}

export interface Log {
  rows: LogRow[];
  /** In priority order. If none is present, the first metric is the default. */
  preferredMetrics?: string[];
  task?: string;
  notes?: string[];
  /** If set, a row without a model is an error with this message, unless the options name the model. */
  missingModelMessage?: string;
}

/** Reads the output of one evaluation tool, for importing and for scoring. */
export interface LogReader {
  name: string;
  title: string;
  /** Matches the tool's log file names; used to find logs in a directory. */
  logNamePattern?: RegExp;
  /** If `path` is a companion file of logs, returns those logs' paths; otherwise an empty list. */
  findSiblingLogs?(path: string): Promise<string[]>;
  /** Returns undefined if `file` is not in this reader's format. */
  read(file: InputFile): Promise<Log | undefined>;
}

/** An importer that takes one metric of the log as the outcome. Naming a column makes the file a plain table. */
export function createLogImporter(reader: LogReader): Importer {
  return {
    name: reader.name,
    title: reader.title,
    async read(file, importOptions) {
      const log = importOptions.promptColumn === undefined ? await reader.read(file) : undefined;
      if (!log) return undefined;
      const { rows, task, notes, preferredMetrics = [], missingModelMessage } = log;
      const hasUnnamedModel = rows.some(({ model }) => model === undefined);
      if (hasUnnamedModel && missingModelMessage && importOptions.model === undefined)
        throw new OptionRequiredError('model', missingModelMessage);
      const metrics = [...new Set(rows.flatMap(({ scores }) => [...scores.keys()]))];
      if (metrics.length === 0) throw new Error('it holds no scored samples');
      const metric = selectMetric(file, metrics, importOptions, preferredMetrics);
      const fileName = parse(file.name).name.replace(/^\./, '');
      const entries = rows.map(({ model = fileName, scores, ...entry }) => ({
        ...entry,
        series: [{ name: metric, model }],
        values: [scores.get(metric) ?? null],
      }));
      return {
        entries,
        metrics,
        metric,
        task,
        notes,
        placeholderModel: hasUnnamedModel ? fileName : undefined,
      };
    },
  };
}
