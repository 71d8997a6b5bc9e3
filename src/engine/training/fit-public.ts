import { fitPublicScale } from '../../core/irt/reference-panel.ts';
import type { ReportProgress } from '../../shared/progress.ts';
import type { BankAccess } from '../bank/access.ts';
import { getCachedNeighborLists } from '../bank/cached-neighbor-lists.ts';
import { loadCorpus } from '../bank/corpus.ts';
import { fitPredictor, type PredictorFit } from './fit-predictor.ts';
import { loadLabeledPrompts, type TrainingAccess } from './labeled-prompts.ts';

export interface PublicFit extends PredictorFit {
  ids: Int32Array;
  difficulty: Float32Array;
}

/** Fits the Rasch model and the predictor on the public `sources`, in that order. Writes nothing to the bank. */
export async function fitRaschAndPredictor(
  { bank, cache, embeddings }: Pick<BankAccess, 'bank'> & TrainingAccess,
  sources: readonly string[],
  revision: string,
  report: ReportProgress,
): Promise<PublicFit> {
  report({ step: 'Linking the panels of models' });
  const corpus = loadCorpus(bank, 'public', sources);
  const raschFit = fitPublicScale(corpus.outcomes, corpus.source);
  corpus.difficulty.set(raschFit.difficulty);

  const lists = await getCachedNeighborLists(cache, 'public', revision, () => corpus, report);
  const labeled = await loadLabeledPrompts({ cache, embeddings }, corpus);
  const { predictor, heldOut } = await fitPredictor({ corpus, linking: raschFit, labeled, ...lists }, report);
  return { ids: corpus.ids, difficulty: corpus.difficulty, predictor, heldOut };
}
