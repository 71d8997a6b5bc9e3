import { z } from 'zod';
import type { BankInfo } from '../../engine/features/bank/info.ts';
import { assessmentSchema } from './assessment-schema.ts';
import { defineTool } from './tool.ts';

const countsSchema = z.record(z.string(), z.int());

export const bankStatisticsSchema = z
  .object({
    total_questions: z.int(),
    domains: countsSchema,
    sources: countsSchema,
    difficulty_levels: countsSchema,
  })
  .describe('The questions behind the scores, also those that the built-in summary stands for');

export function toBankStatistics({ searchable }: BankInfo): z.output<typeof bankStatisticsSchema> {
  const { total, domains, sources, levels } = searchable;
  return { total_questions: total, domains, sources, difficulty_levels: levels };
}

export const describeBankTool = defineTool({
  name: 'togmal_describe_bank',
  title: 'Describe the bank',
  description:
    'Describes the bank of benchmark questions behind the scores: its size, sources and difficulty, and the ' +
    'domains and model names that the other tools accept.',
  input: z.object({}),
  output: bankStatisticsSchema.extend({
    kind: assessmentSchema.shape.bank,
    models: z.array(z.string()).describe('Strongest first'),
    preset: z.string().describe('The active preset'),
  }),
  async run(engine) {
    const info = await engine.call('bank.info', {});
    const preset = await engine.call('presets.active', {});
    return { kind: info.kind, ...toBankStatistics(info), models: info.modelNames, preset: preset.name };
  },
});
