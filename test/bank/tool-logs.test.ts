import { join } from 'node:path';
import { expect, it } from 'vitest';
import { fetchPinnedFile } from '../../src/engine/download/fetch-pinned.ts';
import { readResultFiles } from '../../src/engine/features/importing/read-results.ts';
import { createTempDirectory } from '../support/files.ts';

/** Each file is a name, a byte count and a SHA-256. The first is imported, and the reader finds the others beside it. */
const PUBLISHED_LOGS = [
  {
    source: 'math_perturbed_full',
    questionCount: 10,
    passCount: 0,
    directory: 'evaleval/every_eval_ever/9bce4136e789ec006c62582f5f9d107d20f8b398/tests/data/lm_eval',
    files: [
      [
        'samples_math_perturbed_full_2026-01-21T03-44-18.458309.jsonl',
        37333,
        'ae24f73016c9a1fd7384902ac6d3d5b8f11c795c41d16f7695e57e09cea7102a',
      ],
      [
        'results_2026-01-21T03-44-18.458309.json',
        11697,
        '3239c30469697656565e1d1bbf981d2060f65c46faaef025bb00dbd45ccd1ab7',
      ],
    ],
  },
  {
    source: 'arc_easy',
    questionCount: 5,
    passCount: 5,
    directory: 'evaleval/every_eval_ever/9bce4136e789ec006c62582f5f9d107d20f8b398/tests/data/inspect',
    files: [
      ['data_arc_sonnet.json', 103300, '9567cc24a3adb1bfbf60b1dcb4132a6f76f71cb84289babbc46ecde8354aef2b'],
    ],
  },
  {
    source: 'my-mmlu',
    questionCount: 10,
    passCount: 1,
    directory:
      'evaleval/every_eval_ever/9bce4136e789ec006c62582f5f9d107d20f8b398/tests/data/helm/mmlu-subject=philosophy,method=multiple_choice_joint,model=openai_gpt2',
    files: [
      ['run_spec.json', 1999, 'a39976df4df9a186b3ad29f051dbe0ca34e23c717cbc3f1f36ea17f224c32b78'],
      ['per_instance_stats.json', 75277, '6b444efb07af4d1bb9496e177a57d9708aacd5a9c5592c506dbfe2179da35deb'],
      ['scenario.json', 255, '53da38e72cb4a6df91d723f974158d16ba96cae4fb0338c8b771127d00dfa94a'],
      ['scenario_state.json', 36412, '74ef181e2be6a7961197e7cda353fcbfffd1e875a1be681a52b8a4058e2094d4'],
      ['stats.json', 54470, '2ef96498f2464c6830e252f8aaf9261e163105f5c39ab474b1acfccb1a0565b2'],
    ],
  },
  {
    source: 'popularity',
    questionCount: 10,
    passCount: 8,
    directory: 'UKGovernmentBEIS/inspect_ai/499e6152e7b8fc8cbd8ac5283536572aa6e4ab17/tests/scorer/logs',
    files: [
      [
        '2025-02-11T15-18-04-05-00_popularity_mj7khqpMM4GBCfVQozKgzB.eval',
        21014,
        'f0ed828528c6c09337c0fee69be297a8946c95172f49f7536e7a3b4e2b9379b0',
      ],
    ],
  },
  {
    source: 'bbq',
    questionCount: 2,
    passCount: 2,
    directory:
      'stanford-crfm/helm/865aaae70bbd4acd49cc67eaf022eb57404a71c6/benchmark_output_TRUE_latest/runs/v3/bbq:subject=all,method=multiple_choice_joint,model=openai_gpt-4o-2024-05-13',
    files: [
      ['instances.json', 1893, '1dc4c4d1cfbd13e0869ce718f426fa441595535045c7d2d0eca789d36f0a2b2c'],
      ['per_instance_stats.json', 15028, '11d4c958727c86feb4f4d26ab11af0e3d6fd06e939ce0c28ca58db835eb347e4'],
      ['run_spec.json', 2022, 'd26f410adbcd903f86b3db9f3c350d15316cb0ebb1508293ac0deafc289d8102'],
    ],
  },
  {
    source: 'output',
    questionCount: 4,
    passCount: 4,
    directory: 'typpo/promptfoo/15e4b91ee91e6ea10b8008868992383c33a6a43f/examples/simple-test',
    files: [['output.json', 2729, 'cf98f1d4e9d6ad01339917b4503e03ad48eb83fb60a512f00d83c96ccb781c9c']],
  },
] as const;

it.each(PUBLISHED_LOGS)(
  'reads a log as the tool wrote it: $source',
  async ({ source, questionCount, passCount, directory, files }) => {
    const options = { mirror: process.env.TOGMAL_MIRROR, cacheDir: createTempDirectory() };
    const contents: Record<string, Buffer> = {};
    for (const [name, bytes, sha256] of files)
      contents[name] = await fetchPinnedFile({ path: `${directory}/${name}`, bytes, sha256 }, options);

    const results = await readResultFiles([join(createTempDirectory(contents), files[0][0])]);
    const scoreSum = results.rows.flatMap(({ outcomes }) => [...outcomes.values()]).reduce((a, b) => a + b);
    expect([results.source, results.rows.length, scoreSum, results.skipped]).toEqual([
      source,
      questionCount,
      passCount,
      [],
    ]);
  },
);
