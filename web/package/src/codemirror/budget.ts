/** A cost as a share of its budget, in a few characters: `4.2%`, or `31K×` when it is over. */
export function budgetShare(cost: number, limit: number): string {
  const ratio = cost / limit;
  if (ratio >= 10) return `${ratio.toLocaleString('en', { notation: 'compact' })}×`;
  // Rounded up, so that a rule just over its budget never reads as 1×.
  if (ratio > 1) return `${Math.ceil(ratio * 10) / 10}×`;
  return ratio < 0.001 ? '<0.1%' : `${Math.round(ratio * 1000) / 10}%`;
}
