/** Independent of `k`, because the voted domain may determine which `k` applies. */
export const DOMAIN_VOTER_COUNT = 10;

/**
 * Similarity-weighted vote of the `DOMAIN_VOTER_COUNT` nearest neighbors. A tie goes to the domain with the
 * nearer neighbor.
 */
export function voteDomain<Domain>(
  similarity: ArrayLike<number>,
  getDomain: (rank: number) => Domain,
): Domain {
  const votes = new Map<Domain, number>();
  for (let rank = 0; rank < Math.min(DOMAIN_VOTER_COUNT, similarity.length); rank++) {
    const domain = getDomain(rank);
    votes.set(domain, (votes.get(domain) ?? 0) + Math.max(0, similarity[rank]));
  }
  return [...votes].reduce((best, next) => (next[1] > best[1] ? next : best))[0];
}
