// The standard normal functions, good to about 14 digits.

export const density = (z) => Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);

// Φ(z) − 1/2 = φ(z)·(z + z³/3 + z⁵/(3·5) + …)
export function fromCentre(z) {
  if (Math.abs(z) > 2) return cdf(z) - 0.5;
  let sum = 0;
  for (let term = z, odd = 3; sum + term !== sum; odd += 2) {
    sum += term;
    term *= (z * z) / odd;
  }
  return density(z) * sum;
}

// Laplace's continued fraction: 1 − Φ(z) = φ(z)/(z + 1/(z + 2/(z + …)))
function upperTail(z) {
  let bottom = z;
  for (let depth = 120; depth > 0; depth--) bottom = z + depth / bottom;
  return density(z) / bottom;
}

export function cdf(z) {
  if (Math.abs(z) <= 2) return 0.5 + fromCentre(z);
  return z < 0 ? upperTail(-z) : 1 - upperTail(z);
}

// log Φ is concave, so Newton's method climbs to the root from any start below it.
export function quantile(p) {
  if (!(p > 0 && p < 1)) return NaN;
  if (p === 0.5) return 0;
  if (p > 0.5) return -quantile(1 - p);
  let z = -Math.sqrt(-2 * Math.log(p));
  for (let step = 1; step > 1e-9; z += step) {
    const below = cdf(z);
    step = (Math.log(p / below) * below) / density(z);
  }
  return z;
}

const STEP = 0.04;
const GRID = Array.from({ length: 501 }, (_, index) => {
  const x = (index - 225) * STEP;
  return { moment: x * density(x), logCdf: x > 0 ? Math.log1p(-cdf(-x)) : Math.log(cdf(x)) };
});

// a_M = ∫ x·M·φ(x)·Φ(x)^(M−1) dx, by the trapezoid rule.
export function expectedMax(count) {
  if (!(count >= 1 && count <= 1e9)) return NaN;
  if (count === 1) return 0;
  const add = (sum, { moment, logCdf }) => sum + moment * Math.exp((count - 1) * logCdf);
  return count * GRID.reduce(add, 0) * STEP;
}
