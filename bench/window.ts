import type { Page } from '@playwright/test';
import { launchWindow } from '../scripts/launch-window.ts';
import { computeMedian, timeEach, type RecordMeasurement } from './measurements.ts';
import type { BenchmarkPrompts } from './prompts.ts';
import { COLD_START_PROMPT } from './scoring.ts';
import type { BenchmarkClient } from './servers.ts';

const JOB_TIMEOUT_MS = 900_000;

/**
 * Runs in the page. Records every long task (50 ms or more), and defines `bench.call`, which times an operation,
 * and `bench.slide`, which times a change of the focused slider until the watched element's new text is painted.
 */
const INSTRUMENTATION_SCRIPT = `
  window.bench = { blocked: [], id: 0 };
  new PerformanceObserver((tasks) => bench.blocked.push(...tasks.getEntries().map((task) => task.duration)))
    .observe({ type: 'longtask', buffered: true });
  const { port1, port2 } = new MessageChannel();
  postMessage('connect', '/', [port2]);
  bench.call = (name, input) => new Promise((resolve, reject) => {
    const [id, start] = [++bench.id, performance.now()];
    port1.onmessage = ({ data: message }) => {
      if (message.id !== id || message.type === 'progress') return;
      if (message.type === 'error') reject(new Error(message.error.message));
      else resolve(performance.now() - start);
    };
    port1.postMessage({ type: 'call', id, name, input });
  });
  bench.slide = (value, watched) => new Promise((resolve) => {
    const read = () => document.querySelector(watched).textContent;
    const [before, start] = [read(), performance.now()];
    const painted = () => setTimeout(() => resolve(performance.now() - start));
    const check = () => (read() === before ? requestAnimationFrame(check) : painted());
    document.activeElement.value = value;
    document.activeElement.dispatchEvent(new Event('input', { bubbles: true }));
    requestAnimationFrame(check);
  });
  undefined`;

export interface AppWindow extends BenchmarkClient {
  page: Page;
  /** Calls operation `name` and resolves to its latency in milliseconds, measured in the renderer. */
  timeOperation(name: string, input?: object): Promise<number>;
}

export async function openWindow(home: string, recordMeasurement: RecordMeasurement): Promise<AppWindow> {
  const start = performance.now();
  const app = await launchWindow(home);
  const page = await app.firstWindow();
  await page.getByRole('textbox', { name: 'Prompt' }).fill(COLD_START_PROMPT);
  recordMeasurement('launch to typing', 'window', (performance.now() - start) / 1000, 's');
  await page
    .getByText(/risk of failure|would fail this/)
    .first()
    .waitFor({ timeout: JOB_TIMEOUT_MS });
  recordMeasurement('launch to the first verdict', 'window', (performance.now() - start) / 1000, 's');
  await page.evaluate(INSTRUMENTATION_SCRIPT);
  const timeOperation = (name: string, input = {}) =>
    page.evaluate<number>(`bench.call(${JSON.stringify(name)}, ${JSON.stringify(input)})`);
  return {
    name: 'window',
    page,
    timeOperation,
    timePrompt: (prompt) => timeOperation('assess', { prompt }),
    timeBatch: (prompts) => timeOperation('assess.many', { prompts }),
    close: () => app.close(),
  };
}

/** Opens each screen and records the longest task that blocks the renderer's main thread. */
export async function timeScreens(
  { page, timeOperation }: AppWindow,
  recordMeasurement: RecordMeasurement,
): Promise<void> {
  recordMeasurement(
    'listing all questions for the table',
    'window',
    (await timeOperation('explore.catalogue')) / 1000,
    's',
  );
  recordMeasurement('laying out the map', 'window', (await timeOperation('explore.map')) / 1000, 's');
  recordMeasurement(
    'searching the bank by words',
    'window',
    await timeOperation('explore.search', { text: 'what is the energy', by: 'words' }),
    'ms',
  );
  recordMeasurement(
    'searching the bank by meaning',
    'window',
    await timeOperation('explore.search', { text: 'heat engines', by: 'meaning' }),
    'ms',
  );
  for (const screen of ['Workbench', 'Evaluate', 'Bank', 'Settings', 'Assess']) {
    await page.evaluate('bench.blocked.length = 0');
    await page.getByRole('navigation').getByText(screen, { exact: true }).click();
    await page.waitForTimeout(5000);
    recordMeasurement(
      `longest block on opening ${screen} (0: under 50 ms)`,
      'window',
      await page.evaluate<number>('Math.max(0, ...bench.blocked)'),
      'ms',
    );
  }
}

export async function timeSlider(
  { page, timeOperation }: AppWindow,
  { mixed }: BenchmarkPrompts,
  recordMeasurement: RecordMeasurement,
): Promise<void> {
  await timeOperation('suites.create', {
    name: `Bench ${Date.now()}`,
    cases: mixed.slice(0, 500).map((prompt) => ({ prompt })),
  });
  await page.getByRole('navigation').getByText('Workbench', { exact: true }).click();
  await page.getByRole('radio', { name: 'All 500' }).waitFor({ state: 'attached', timeout: JOB_TIMEOUT_MS });
  await page
    .getByRole('region', { name: 'Whole bank' })
    .getByText('AUROC')
    .first()
    .waitFor({ timeout: JOB_TIMEOUT_MS });
  await page.getByRole('slider', { name: 'Low-similarity penalty', exact: true }).focus();
  const values = Array.from({ length: 20 }, (_, index) => (index % 2) + index / 20);
  for (const [job, watchedSelector] of [
    ['a slider, until 500 cases follow (median)', '[aria-label="Cases"]'],
    ["a slider, until the bank's figures follow (median)", '[aria-label="Whole bank"]'],
  ]) {
    const latenciesMs = await timeEach(values, async (value) => {
      await page.waitForTimeout(700);
      return page.evaluate<number>(`bench.slide(${value}, '${watchedSelector}')`);
    });
    recordMeasurement(job, 'window', computeMedian(latenciesMs), 'ms');
  }
}
