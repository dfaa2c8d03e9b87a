// Arithmetic as in problems/formula: a number is a fraction { n, d } of BigInts until something
// irrational enters, and a float from then on.

// Thrown for text or a formula that has no value. Its message tells the student why.
export class NoValue extends Error {}

export function refuse(reason) {
  throw new NoValue(reason);
}

// What `compute` returns, as a list that is empty if it has no value.
export function valueOrNone(compute) {
  try {
    return [compute()];
  } catch (error) {
    if (error instanceof NoValue) return [];
    throw error;
  }
}

const MAX_BITS = 4000;
const MAX_VALUE = 1e100;

const size = (n) => (n < 0n ? -n : n);
const bits = ({ n, d }) => Math.max(size(n).toString(2).length, d.toString(2).length);

export const isFloat = (x) => typeof x === "number";

function fraction(n, d = 1n) {
  if (d === 0n) refuse("it divides by zero");
  let [a, b] = [size(n), size(d)];
  while (b) [a, b] = [b, a % b];
  const common = d < 0n ? -a : a;
  return { n: n / common, d: d / common };
}

export const whole = (n) => fraction(BigInt(n));

// From text such as "-2.076e-2".
export function decimal(text) {
  const [, before, after, exponent] = /^(-?\d*)\.?(\d*)(?:e(.+))?$/i.exec(text);
  const shift = BigInt(exponent ?? 0) - BigInt(after.length);
  const digits = BigInt(before + after);
  return shift < 0n ? fraction(digits, 10n ** -shift) : fraction(digits * 10n ** shift);
}

export function toFloat(x) {
  if (isFloat(x)) return x;
  const places = 25 + String(x.d).length;
  return finite(Number(`${(x.n * 10n ** BigInt(places)) / x.d}e-${places}`));
}

export function finite(x) {
  if (Number.isNaN(x)) refuse("a function is used where it has no value");
  return Number.isFinite(x) ? x : refuse("it has no finite value");
}

export const bounded = (x) => (Math.abs(toFloat(x)) < MAX_VALUE ? x : refuse("it is too large"));

function toFraction(x) {
  if (!isFloat(x)) return x;
  let [top, bottom] = [x, 1n];
  while (!Number.isInteger(top)) [top, bottom] = [top * 2, bottom * 2n];
  return fraction(BigInt(top), bottom);
}

const operator = (exactly, roughly) => (a, b) =>
  isFloat(a) || isFloat(b) ? finite(roughly(toFloat(a), toFloat(b))) : exactly(a, b);

export const add = operator(
  (a, b) => fraction(a.n * b.d + b.n * a.d, a.d * b.d),
  (a, b) => a + b,
);
export const multiply = operator(
  (a, b) => fraction(a.n * b.n, a.d * b.d),
  (a, b) => a * b,
);
export const divide = operator(
  (a, b) => fraction(a.n * b.d, a.d * b.n),
  (a, b) => a / b,
);
export const negate = (x) => multiply(x, whole(-1));

export function compare(x, y) {
  const [a, b] = [x, y].map(toFraction);
  return Math.sign(Number(a.n * b.d - b.n * a.d));
}

export function sqrt(x) {
  const roughly = finite(Math.sqrt(toFloat(x)));
  if (isFloat(x) || bits(x) > 100) return roughly;
  const [n, d] = [x.n, x.d].map((side) => BigInt(Math.round(Math.sqrt(Number(side)))));
  return n * n === x.n && d * d === x.d ? { n, d } : roughly;
}

export function power(base, exponent) {
  if (!isFloat(base) && !isFloat(exponent)) {
    if (exponent.d === 2n) return power(sqrt(base), whole(exponent.n));
    const times = size(exponent.n);
    if (exponent.d === 1n && bits(base) * Number(times) <= MAX_BITS) {
      const [n, d] = [base.n ** times, base.d ** times];
      return exponent.n < 0n ? fraction(d, n) : { n, d };
    }
  }
  return finite(toFloat(base) ** toFloat(exponent));
}

export function floor(x) {
  const { n, d } = toFraction(x);
  return n / d - (n % d < 0n ? 1n : 0n);
}

const scaled = (x, places) => multiply(x, whole(10n ** BigInt(places)));

// A float this close to a boundary is on it but for rounding noise.
function pastNoise(x) {
  const noise = Math.abs(toFloat(x)) * 1e-13 + 1e-9;
  return noise < 0.01 ? toFloat(x) + noise : x;
}

// x rounded to a whole number of units of its last place. Halves go away from zero.
export function units(x, places) {
  if (toFloat(x) < 0) return -units(negate(x), places);
  return floor(
    add(isFloat(x) ? pastNoise(scaled(x, places)) : scaled(x, places), fraction(1n, 2n)),
  );
}

export const unitsBelow = (x, places) => floor(pastNoise(scaled(x, places)));
export const unitsAbove = (x, places) => -unitsBelow(negate(x), places);
export const fromUnits = (count, places) => fraction(count, 10n ** BigInt(places));
export const rounded = (x, places) => fromUnits(units(x, places), places);
