import type { BankModel } from '../../engine/bank/snapshot.ts';
import { formatCount } from './format.ts';

const MAX_LISTED_SOURCES = 2;

const normalizeName = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** The models whose name contains every word of `query`, ignoring case and punctuation. */
export function filterModels<Model extends { name: string }>(
  models: readonly Model[],
  query: string,
): Model[] {
  const words = query.split(/\s+/).map(normalizeName);
  return models.filter(({ name }) => words.every((word) => normalizeName(name).includes(word)));
}

/** What the model's ability was estimated from. */
export function describeModelEvidence(
  { layer, placement, resembles, evidence }: BankModel,
  publicSources: readonly { name: string; title: string }[],
): string {
  if (evidence) {
    const { outcomes, sources, domains } = evidence;
    const titles = sources.map(
      (source) => publicSources.find(({ name }) => name === source)?.title ?? source,
    );
    const sourceText =
      titles.length > MAX_LISTED_SOURCES ? formatCount(titles.length, 'source') : titles.join(' and ');
    return `${formatCount(outcomes, 'outcome')} on ${sourceText}, in ${formatCount(domains.length, 'domain')}`;
  }
  if (layer === 'public') return 'Public results';
  if (placement === 'linked') return 'Your results, linked to the bank';
  return placement === 'resembles' ? `Yours, taken to be like ${resembles}` : 'Yours, taken as average';
}
