import type { PublicSource } from '../source.ts';
import { bullshitBench } from './bullshit-bench.ts';
import { boolQ, lsat, sat, sciQ } from './confidence-study.ts';
import { cruxEval } from './cruxeval.ts';
import { halluQa } from './halluqa.ts';
import { ifEval, multilingualIfEval } from './ifeval.ts';
import { liveCodeBench } from './livecodebench.ts';
import { medMcqa } from './medmcqa.ts';
import { mmluPro } from './mmlu-pro.ts';
import { mmlu } from './mmlu.ts';
import { numerSense } from './numersense.ts';
import { planBench } from './planbench.ts';
import { naturalQuestions, triviaQa } from './qa-eval.ts';
import { reasoningGym } from './reasoning-gym.ts';
import { shaberi } from './shaberi.ts';
import { simpleQa } from './simpleqa.ts';
import { strawberry } from './strawberry.ts';
import { tinybird } from './tinybird.ts';
import { trickQuestions } from './trick-questions.ts';
import { truthfulQa } from './truthfulqa.ts';
import { wildBench } from './wildbench.ts';
import { xsTestSafe } from './xstest.ts';
import { gsm8k, mathLevel5 } from './zero-eval.ts';

export const PUBLIC_SOURCES: PublicSource[] = [
  mmluPro,
  mmlu,
  naturalQuestions,
  triviaQa,
  boolQ,
  lsat,
  sat,
  sciQ,
  medMcqa,
  gsm8k,
  mathLevel5,
  cruxEval,
  wildBench,
  ifEval,
  multilingualIfEval,
  bullshitBench,
  trickQuestions,
  xsTestSafe,
  truthfulQa,
  shaberi,
  halluQa,
  reasoningGym,
  liveCodeBench,
  strawberry,
  numerSense,
  planBench,
  tinybird,
  simpleQa,
];
