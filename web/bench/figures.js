// Taking turns, and summing up.

/** @typedef {{median: number, low: number, high: number}} Figure Milliseconds, with the quartiles. */
/** @typedef {() => Promise<number[] | number> | number} Measure */

/** @param {number[]} times @returns {Figure} */
function figure(times) {
  const sorted = times.toSorted((a, b) => a - b);
  const [low, median, high] = [0.25, 0.5, 0.75].map((share) => {
    const rank = share * (sorted.length - 1);
    return (sorted[Math.floor(rank)] + sorted[Math.ceil(rank)]) / 2;
  });
  return { median, low, high };
}

/**
 * Each round runs every measure once, in the opposite order to the last round.
 * @param {number} rounds
 * @param {Measure[]} measures
 */
export async function interleave(rounds, ...measures) {
  const turns = measures.map((measure) => ({ measure, times: /** @type {number[]} */ ([]) }));
  for (let round = 0; round < rounds; round++) {
    for (const { measure, times } of round % 2 ? turns.toReversed() : turns) times.push(...[await measure()].flat());
  }
  return turns.map(({ times }) => figure(times));
}

/** @param {number[]} values */
export const geometricMean = (...values) => values.reduce((a, b) => a * b) ** (1 / values.length);

/** @param {Figure} figure */
export function describe({ median, low, high }) {
  const digits = median < 2 ? 2 : median < 100 ? 1 : 0;
  return `${median.toFixed(digits)} (${low.toFixed(digits)}-${high.toFixed(digits)})`;
}
