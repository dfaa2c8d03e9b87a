// The t, χ², F and binomial distributions, as in problems/formula/distributions.py.
// Each function takes and gives floats, and gives NaN where it has no value.

const EPSILON = 1e-16;
const MAX_TERMS = 100000;

// Stirling's series, after the recurrence has moved x to where it is accurate.
function logGamma(x) {
  if (x < 20) return logGamma(x + 1) - Math.log(x);
  const series = 1 / 12 - (1 / 360 - (1 / 1260 - 1 / (1680 * x * x)) / (x * x)) / (x * x);
  return (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + series / x;
}

const logBeta = (a, b) => logGamma(a) + logGamma(b) - logGamma(a + b);

// first + a₁/(b₁ + a₂/(b₂ + …)) by Lentz's method, where `term(k)` is [aₖ, bₖ].
function continuedFraction(first, term) {
  let [value, top, bottom] = [first, first, 0];
  for (let k = 1; k < MAX_TERMS; k++) {
    const [a, b] = term(k);
    [top, bottom] = [b + a / top || 1e-300, 1 / (b + a * bottom || 1e-300)];
    value *= top * bottom;
    if (Math.abs(top * bottom - 1) < 4 * EPSILON) break;
  }
  return value;
}

// Both tails of the beta distribution at x, where y = 1 − x (DLMF 8.17.22).
function betaTails(a, b, x, y) {
  if (x * (b + 1) > y * (a + 1)) return betaTails(b, a, y, x).reverse();
  const term = (k) => {
    const m = Math.floor(k / 2);
    const top = k % 2 ? -(a + m) * (a + b + m) : m * (b - m);
    return [(top * x) / ((a + k - 1) * (a + k)), 1];
  };
  const front = Math.exp(a * Math.log(x) + b * Math.log(y) - logBeta(a, b));
  const lower = front / (a * continuedFraction(1, term));
  return [lower, 1 - lower];
}

// Both tails of the gamma distribution (DLMF 8.7.1 and 8.9.2).
function gammaTails(a, x) {
  const front = Math.exp(a * Math.log(x) - x - logGamma(a));
  if (x > a + 1) {
    const upper = front / continuedFraction(x + 1 - a, (k) => [k * (a - k), x + 1 - a + 2 * k]);
    return [1 - upper, upper];
  }
  let sum = 0;
  for (let k = 1, term = 1 / a; term > sum * EPSILON; term *= x / (a + k++)) sum += term;
  return [front * sum, 1 - front * sum];
}

const tail = (tails, lower) => tails[lower ? 0 : 1];

function pt(q, df, lower = 1) {
  if (!(df > 0)) return NaN;
  const beyond = betaTails(df / 2, 0.5, df / (df + q * q), (q * q) / (df + q * q))[0] / 2;
  return tail(q < 0 ? [beyond, 1 - beyond] : [1 - beyond, beyond], lower);
}

const pchisq = (q, df, lower = 1) =>
  df > 0 ? tail(gammaTails(df / 2, Math.max(q, 0) / 2), lower) : NaN;

function pf(q, df1, df2, lower = 1) {
  if (!(df1 > 0 && df2 > 0)) return NaN;
  const top = df1 * Math.max(q, 0);
  return tail(betaTails(df1 / 2, df2 / 2, top / (top + df2), df2 / (top + df2)), lower);
}

// The positive x at which a tail's probability is p, by bisection on log x.
function inverse(probability, p, lower) {
  if (!(p > 0 && p < 1) || Number.isNaN(probability(1))) return NaN;
  let [low, high] = [-200, 200];
  for (let step = 0; step < 64; step++) {
    const middle = (low + high) / 2;
    if (probability(Math.exp(middle)) < p === Boolean(lower)) low = middle;
    else high = middle;
  }
  return Math.exp(low);
}

function qt(p, df, lower = 1) {
  const size = inverse((x) => pt(x, df, 0), Math.min(p, 1 - p), 0);
  return Math.sign(lower ? p - 0.5 : 0.5 - p) * size;
}

const isBinomial = (n, p) => Number.isInteger(n) && n >= 0 && p >= 0 && p <= 1;

function dbinom(k, n, p) {
  if (!isBinomial(n, p)) return NaN;
  if (!Number.isInteger(k) || k < 0 || k > n) return 0;
  const logChance = (k && k * Math.log(p)) + (n - k && (n - k) * Math.log1p(-p));
  return Math.exp(logChance - logBeta(n - k + 1, k + 1)) / (n + 1);
}

function pbinom(q, n, p, lower = 1) {
  if (!isBinomial(n, p)) return NaN;
  const k = Math.floor(q);
  return tail(k < 0 ? [0, 1] : k >= n ? [1, 0] : betaTails(n - k, k + 1, 1 - p, p), lower);
}

export const DISTRIBUTIONS = {
  pt,
  qt,
  pchisq,
  qchisq: (p, df, lower = 1) => inverse((x) => pchisq(x, df, lower), p, lower),
  pf,
  qf: (p, df1, df2, lower = 1) => inverse((x) => pf(x, df1, df2, lower), p, lower),
  dbinom,
  pbinom,
};
