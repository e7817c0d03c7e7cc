/** What the page takes from a review. One stored by an earlier release may say too much. */

/** @import { Analysis } from "./analysis.js" */

/**
 * A timeout is no choice, so it has no verdict. A review that names no `vocabulary` took its rare
 * words from the whole dictionary, where most are obscure.
 * @param {Analysis} analysis @param {number[]} timeouts
 * @returns {Analysis}
 */
export function fairly(analysis, timeouts) {
  const moves = analysis.moves.map((move, ply) => {
    const isObscure = move.better?.common === false && !analysis.vocabulary;
    return {
      ...move,
      better: isObscure ? null : move.better,
      verdict: isObscure || timeouts.includes(ply) ? null : move.verdict,
    };
  });
  return { ...analysis, moves };
}
