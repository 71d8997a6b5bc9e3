// The import rules of docs/architecture.md. Type-only imports count too, unless a rule says otherwise.

/** In each list, a directory may import only from those before it. */
const CORE_ORDER = [
  'math',
  'prompts',
  'datasets',
  'metrics',
  'features',
  'estimators',
  'irt',
  'grading',
  'predictor',
  'scoring',
  'tuning',
  'evaluation',
  'suites',
  'variations',
  'triage',
  'explore',
];
const ENGINE_ORDER = [
  'runtime',
  'storage',
  'tables',
  'download',
  'llm',
  'encoders',
  'vector-index',
  'bank',
  'training',
  'datasets',
  'features',
  'api',
];

/** For each layer, the layers whose values it may import, and those of which it may import only types. */
const LAYERS = {
  shared: { values: [], types: [] },
  core: { values: ['shared'], types: [] },
  engine: { values: ['shared', 'core'], types: [] },
  server: { values: ['shared', 'core', 'engine'], types: [] },
  cli: { values: ['shared', 'core', 'engine', 'server'], types: [] },
  main: { values: ['shared', 'core', 'engine', 'server'], types: ['preload'] },
  preload: { values: [], types: ['shared', 'core', 'engine', 'server'] },
  renderer: { values: ['shared', 'core'], types: ['engine', 'server', 'preload'] },
};

const matchDirectories = (parent, names) => `^${parent}/(${names.join('|')})/`;

const buildOrderRules = (parent, order) =>
  order.map((name, index) => ({
    name: `${parent}/${name} imports only from the directories before it`,
    from: { path: `^${parent}/${name}/` },
    to: { path: `^${parent}/`, pathNot: matchDirectories(parent, order.slice(0, index + 1)) },
  }));

const layerRules = Object.entries(LAYERS).flatMap(([name, { values, types }]) => [
  {
    name: `${name} imports only from its allowed layers`,
    from: { path: `^src/${name}/` },
    to: { path: '^src/', pathNot: matchDirectories('src', [name, ...values, ...types]) },
  },
  {
    name: `${name} imports only types from ${types.join(', ')}`,
    from: { path: `^src/${name}/` },
    to: { path: matchDirectories('src', types), dependencyTypesNot: ['type-only'] },
  },
]);

const rules = [
  { name: 'no cycles', from: {}, to: { circular: true } },
  { name: 'every import resolves', from: {}, to: { couldNotResolve: true, path: '^\\.' } },
  ...layerRules,
  ...buildOrderRules('src/core', CORE_ORDER),
  ...buildOrderRules('src/engine', ENGINE_ORDER),
  {
    name: 'other layers enter the engine through engine/api',
    from: { path: '^src/', pathNot: '^src/engine/' },
    to: { path: '^src/engine/', pathNot: '^src/engine/api/', dependencyTypesNot: ['type-only'] },
  },
  {
    name: 'shared, core and renderer run without Node or Electron',
    from: { path: matchDirectories('src', ['shared', 'core', 'renderer']) },
    to: { dependencyTypes: ['core'] },
  },
];

export default {
  forbidden: rules.map((rule) => ({ ...rule, severity: 'error' })),
  options: {
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules' },
    skipAnalysisNotInRules: true,
  },
};
