// Evaluating a tree, exactly or with printed tables, as problems/formula does.
// A tree is a decimal as text, { name }, { text }, or [function, ...arguments].

import {
  add,
  compare,
  decimal,
  divide,
  finite,
  floor,
  isFloat,
  multiply,
  negate,
  power,
  refuse,
  rounded,
  sqrt,
  toFloat,
  whole,
} from "./exact.js";
import { DISTRIBUTIONS } from "./distributions.js";
import { cdf, density, expectedMax, fromCentre, quantile } from "./normal.js";

const MAX_LIST = 1000;
const [ZERO, ONE] = [0, 1].map(whole);

const isList = Array.isArray;
const isText = (value) => typeof value === "string";
const isTrue = (value) => compare(value, ZERO) !== 0;
const equal = (a, b) => (isText(a) || isText(b) ? a === b : compare(a, b) === 0);
const test =
  (holds) =>
  (...args) =>
    holds(...args) ? ONE : ZERO;
const roughly =
  (compute) =>
  (...args) =>
    finite(compute(...args.map(toFloat)));
const total = (list) => list.reduce(add, ZERO);

function count(value, most = MAX_LIST) {
  const number = toFloat(value);
  return Number.isInteger(number) && number >= 0 && number <= most ? number : refuse("not a count");
}

function choose(n, k) {
  let ways = 1n;
  for (let taken = 0; taken < k; taken++) ways = (ways * BigInt(n - taken)) / BigInt(taken + 1);
  return whole(ways);
}

// A scalar function applies to lists element by element.
function broadcast(compute, args) {
  const lists = args.filter(isList);
  if (!lists.length) return compute(...args);
  if (lists.some(({ length }) => length !== lists[0].length)) refuse("lists of different lengths");
  return lists[0].map((_, index) =>
    compute(...args.map((arg) => (isList(arg) ? arg[index] : arg))),
  );
}

function extreme(sign) {
  const pick = (...all) =>
    all.length ? all.reduce((a, b) => (compare(b, a) === sign ? b : a)) : refuse("an empty list");
  return (...args) => (args.length === 1 ? pick(...args[0]) : broadcast(pick, args));
}

const ON_NUMBERS = {
  "+": add,
  "-": (a, b) => add(a, negate(b)),
  "*": multiply,
  "/": divide,
  "^": power,
  neg: negate,
  "<": test((a, b) => compare(a, b) < 0),
  "<=": test((a, b) => compare(a, b) <= 0),
  ">": test((a, b) => compare(a, b) > 0),
  ">=": test((a, b) => compare(a, b) >= 0),
  "==": test(equal),
  "!=": test((a, b) => !equal(a, b)),
  and: test((a, b) => isTrue(a) && isTrue(b)),
  or: test((a, b) => isTrue(a) || isTrue(b)),
  not: test((a) => !isTrue(a)),
  if: (holds, yes, no) => (isTrue(holds) ? yes : no),
  pi: () => Math.PI,
  e: () => Math.E,
  sqrt,
  abs: (x) => (compare(x, ZERO) < 0 ? negate(x) : x),
  exp: roughly(Math.exp),
  log: roughly(Math.log),
  log10: roughly(Math.log10),
  erf: roughly((x) => 2 * fromCentre(x * Math.SQRT2)),
  asin: roughly(Math.asin),
  floor: (x) => whole(floor(x)),
  ceil: (x) => whole(-floor(negate(x))),
  round: (x, places = ZERO) => rounded(x, count(places, 12)),
  choose: (n, k) => choose(count(n), count(k)),
  Phi: roughly(cdf),
  phi: roughly(density),
  Phi_inv: roughly(quantile),
  a: roughly(expectedMax),
  ...Object.fromEntries(Object.entries(DISTRIBUTIONS).map(([name, f]) => [name, roughly(f)])),
};

const ON_LISTS = {
  min: extreme(-1),
  max: extreme(1),
  list: (...items) => items,
  index: (list, index) =>
    isList(index) ? ON_LISTS.where(list, index) : list[count(index, list.length - 1)],
  len: (list) => whole(list.length),
  sum: total,
  prod: (list) => list.reduce(multiply, ONE),
  mean: (list) => divide(total(list), whole(list.length)),
  sort: (list) => [...list].sort(compare),
  each: (list, n) => list.flatMap((item) => Array(count(n, MAX_LIST / list.length)).fill(item)),
  cycle: (list, n) =>
    Array(count(n, MAX_LIST / list.length))
      .fill(list)
      .flat(),
  where: (list, keep) => list.filter((_, index) => isTrue(keep[index])),
};

// The functions that have a printed table, giving the values that a student would read from it.
export function tableFunctions({ zPlaces, zEnd, places, counts, critical }) {
  const offTable = () => refuse("not in the table");
  const row = (z) =>
    Math.abs(toFloat(rounded(z, zPlaces))) < zEnd ? rounded(z, zPlaces) : offTable();
  const printed = (z) => toFloat(rounded(cdf(toFloat(z)), places));
  // The z whose printed Φ is nearest to p. Among equal entries, the one nearest to the true z.
  const nearest = (p, z) =>
    [0, -1, 1]
      .map((step) => rounded(add(z, step / 10 ** zPlaces), zPlaces))
      .reduce((a, b) => (Math.abs(printed(b) - p) < Math.abs(printed(a) - p) - 1e-15 ? b : a));
  // A critical value, from the last row that is not above the degrees of freedom in argument `at`.
  const fromRow =
    (name, at) =>
    (...args) => {
      const [rows, digits] = critical[name];
      args[at] = whole(rows.findLast((df) => df <= toFloat(args[at])) ?? offTable());
      return rounded(ON_NUMBERS[name](...args), digits);
    };
  return {
    qt: fromRow("qt", 1),
    qchisq: fromRow("qchisq", 1),
    qf: fromRow("qf", 2),
    Phi: (z) => rounded(ON_NUMBERS.Phi(row(z)), places),
    phi: (z) => rounded(ON_NUMBERS.phi(row(z)), places),
    Phi_inv: (p) => nearest(toFloat(p), row(ON_NUMBERS.Phi_inv(p))),
    a: (m) => (counts.includes(toFloat(m)) ? rounded(ON_NUMBERS.a(m), places) : offTable()),
  };
}

export function evaluate(tree, values = {}, tables = {}) {
  if (isText(tree)) return decimal(tree);
  if (!isList(tree)) return tree.text ?? values[tree.name];
  const [name, ...branches] = tree;
  const valueOf = (branch) => evaluate(branch, values, tables);
  if (name === "if") {
    const holds = valueOf(branches[0]);
    if (!isList(holds)) return valueOf(branches[isTrue(holds) ? 1 : 2]);
  }
  // The page lacks R's summaries of a list, such as `median`. Python works those out beforehand,
  // unless the list depends on an earlier answer.
  if (!(name in ON_LISTS || name in ON_NUMBERS)) refuse("the page lacks this function");
  const args = branches.map(valueOf);
  return ON_LISTS[name]?.(...args) ?? broadcast(tables[name] ?? ON_NUMBERS[name], args);
}

// Rounds off a float's last digits, so that √2·√2 is 2.
export const withoutNoise = (value) => (isFloat(value) ? decimal(value.toPrecision(14)) : value);
