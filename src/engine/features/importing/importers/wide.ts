import { type Cell, type Cells, isRecord } from '../../../tables/cell.ts';
import { findColumn, formatColumnList } from '../../../tables/column-names.ts';
import {
  classifyColumn,
  extractModelName,
  findOutcomeName,
  isFailureName,
  isModelName,
  isRerunColumn,
} from '../column-kinds.ts';
import { type ImportOptions, OptionRequiredError } from '../import-options.ts';
import type { Importer, Series } from '../importer.ts';
import { type Candidate, getTableColumns, type TableColumns } from '../table-columns.ts';

/** The column of `{model: outcome}`, if there is one. */
export function findOutcomeMapColumn({ table }: TableColumns): string | undefined {
  const column = findColumn(table.columns, ['outcomes', 'results', 'scores', 'model results', 'models']);
  const entries = table.sample.flatMap(({ cells }) => {
    const cell = column && cells[column];
    return isRecord(cell) ? Object.entries(cell) : [];
  });
  const isModelEntry = ([key, value]: [string, Cell]) =>
    !isRecord(value) && !['outcome', 'metric'].includes(classifyColumn(key, true));
  return entries.length > 0 && entries.every(isModelEntry) ? column : undefined;
}

/** For a header such as `gpt-4o, correct, mine, correct`: each repeated outcome column's model, which precedes it. */
export function pairRepeatedOutcomes({ table: { columns }, candidates }: TableColumns): Map<string, string> {
  const repeated = candidates
    .filter(
      ({ name, kind }) => kind === 'outcome' && findOutcomeName(name) === findOutcomeName(candidates[0].name),
    )
    .map(({ name }) => name);
  const pairs = repeated.map((name) => {
    const previous = columns[columns.indexOf(name) - 1] ?? '';
    return [name, previous.replace(/[ _.:-]+(answer|response|output)$/i, '')] as const;
  });
  const isPaired =
    pairs.length > 1 &&
    pairs.every(([, model]) => ['model', 'unknown'].includes(classifyColumn(model, false)));
  return new Map(isPaired ? pairs : []);
}

function guessModelColumns(columns: TableColumns, { passMark, outOf }: ImportOptions): string[] {
  const names = new Set(columns.candidates.map(({ name }) => name));
  // Beside "gpt-4o", "gpt-4o_slow" may be a flag of its answers as well as another model.
  const isQualified = (name: string) =>
    extractModelName(name) === name &&
    /[_ ]\p{L}+$/u.test(name) &&
    names.has(name.replace(/[_ ]\p{L}+$/u, ''));
  const candidates = columns.candidates.map((candidate): Candidate =>
    candidate.kind === 'model' && isQualified(candidate.name) ? { ...candidate, kind: 'unknown' } : candidate,
  );
  const models = candidates.filter(({ kind }) => kind === 'model');
  const isFraction = ({ values }: Candidate) => values.every((value) => value <= 1);
  // Beside models whose outcomes are all in [0, 1], a column of larger numbers counts something else.
  const hasOnlyFractions = models.length > 0 && models.every(isFraction) && (passMark ?? outOf) === undefined;
  const unknowns = candidates.filter(
    (candidate) => candidate.kind === 'unknown' && (!hasOnlyFractions || isFraction(candidate)),
  );
  if (models.length > 0 && unknowns.length > 0) {
    const [modelNames, unknownNames] = [models, unknowns].map((list) =>
      formatColumnList(list.map(({ name }) => name)),
    );
    throw new OptionRequiredError(
      'outcomeColumns',
      `Which columns of ${columns.table.name} are models? ${modelNames} seem${models.length === 1 ? 's' : ''} to be, but ${unknownNames} could describe the questions instead.`,
    );
  }
  // Keep one column per model: the first of "gpt-4o correct" and "gpt-4o score".
  const visitedModels = new Set<string>();
  return [...models, ...unknowns]
    .map(({ name }) => name)
    .filter(
      (name) => isRerunColumn(name) || visitedModels.size < visitedModels.add(extractModelName(name)).size,
    );
}

/** Wide layout: a prompt column and one column per model, or one column of `{model: outcome}`. */
export const wideImporter: Importer = {
  name: 'wide',
  title: 'A column a model',
  async read(file, importOptions) {
    const columns = getTableColumns(await file.readTable(), importOptions);
    const pairedModels = pairRepeatedOutcomes(columns);
    const mapColumn = findOutcomeMapColumn(columns);
    const answerColumns = columns.findAnswerColumns();
    if (!columns.selectedOutcomes && pairedModels.size === 0 && columns.candidates.length === 0)
      columns.requireCellKind(answerColumns);
    const outcomes =
      columns.selectedOutcomes ??
      (importOptions.cells === 'answers' ? answerColumns : undefined) ??
      (mapColumn === undefined ? undefined : [mapColumn]) ??
      (pairedModels.size > 0 ? [...pairedModels.keys()] : guessModelColumns(columns, importOptions));
    columns.requireCellKind(outcomes);
    if (outcomes.length === 0) {
      throw new OptionRequiredError(
        'outcomeColumns',
        `Which columns of ${file.name} hold outcomes, such as 0 and 1, pass and fail, or percentages? It has ${formatColumnList(columns.table.columns)}.`,
      );
    }
    const series = outcomes.map((name): Series => ({
      name,
      model: pairedModels.get(name) ?? extractModelName(name),
    }));
    function parseResults(cells: Cells) {
      const values = outcomes.map((name) => columns.getOutcomeCell(cells, name));
      if (!values.some(isRecord)) return { series, values };
      const entries = series.flatMap(({ name, model }, index) => {
        const value = values[index];
        return Object.entries(isRecord(value) ? value : { [model ?? name]: value }).map(([key, cell]) => ({
          cell,
          series:
            isFailureName(key) && key !== model
              ? { name: `${name}.${key}`, model: extractModelName(key) }
              : { name, model: key },
        }));
      });
      return { series: entries.map((entry) => entry.series), values: entries.map(({ cell }) => cell) };
    }
    const [{ name, model }] = series;
    const isNamedAfterColumn = series.length === 1 && name !== mapColumn && !isModelName(name);
    return {
      ...(await columns.read({ outcomes }, parseResults)),
      placeholderModel: (isNamedAfterColumn && model) || undefined,
    };
  },
};
