// Drawing one test set's scores. A model is { risks, count, splitTies }, with { sd, rho } for
// normal errors or { errors, probs } for discrete ones. `random` gives uniform numbers in [0, 1).

import { quantile } from "../maths/normal.js";

// Past this many equal candidates, only the winner and a sample of the rest are drawn, so that any
// M costs the same.
const MOST_DRAWN = 40;

const inside = (u) => Math.min(Math.max(u, 1e-300), 1 - Number.EPSILON);
export const normal = (u) => quantile(inside(u));

// The lowest of `count` uniforms, and then some of the others, which are uniform above it.
function lowestAndOthers(count, random) {
  const lowest = -Math.expm1(Math.log1p(-random()) / count);
  const others = Array.from({ length: MOST_DRAWN - 1 }, () => lowest + (1 - lowest) * random());
  return [lowest, ...others];
}

function discreteErrors({ errors, probs }, uniforms) {
  return uniforms.map((u) => {
    let below = 0;
    return errors.find((_, index) => u < (below += probs[index])) ?? errors.at(-1);
  });
}

// ε_j = √(1 − ρ)·(Z_j − Z̄) + √((1 + (M − 1)ρ)/M)·Z_0 has correlation ρ, negative values included.
// Where only some Z_j are drawn, Z̄ is left in, and the shared term is √ρ·Z_0.
function normalErrors({ count, sd, rho }, uniforms, random) {
  const zs = uniforms.map(normal);
  const all = zs.length === count;
  const mean = all ? zs.reduce((sum, z) => sum + z, 0) / count : 0;
  const variance = all ? (1 + (count - 1) * rho) / count : rho;
  const shared = Math.sqrt(Math.max(variance, 0)) * normal(random());
  return zs.map((z, j) => (sd[j] ?? sd[0]) * (Math.sqrt(1 - rho) * (z - mean) + shared));
}

export function drawTestSet(model, random) {
  const { risks, count, sd } = model;
  const alike = risks.length === 1;
  const uniforms =
    alike && count > MOST_DRAWN
      ? lowestAndOthers(count, random)
      : Array.from({ length: count }, () => random());
  const errors = sd ? normalErrors(model, uniforms, random) : discreteErrors(model, uniforms);
  const candidates = errors.map((error, j) => {
    const risk = risks[j] ?? risks[0];
    return { risk, score: risk + error };
  });
  const least = Math.min(...candidates.map(({ score }) => score));
  // 0.1 + 0.2 ties with 0.3.
  const tied = candidates.filter(({ risk, score }) => score - least <= 1e-12 * Math.abs(risk));
  return { candidates, winner: tied[model.splitTies ? Math.floor(random() * tied.length) : 0] };
}
