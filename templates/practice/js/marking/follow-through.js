// Follow-through, as in grader/marking/follow_through.py: a part's formula, worked with the
// student's own earlier answers.
//
// `earlier` maps a part's name to its answer: { values, places } or { formula, symbols }, with
//   right    whether the answer is correct
//   fromKey  whether it is the key's own value, and so gives nothing new to follow
//   farOff   the names of the far-off answers that it depends on: wrong, and no near miss
//
// A basis says what an answer followed from, so that marks.js can limit the credit:
//   farOff   the same, over all the earlier answers used
//   suspect  whether the result took no work, as 0 does, or is impossible

import {
  add,
  valueOrNone,
  bounded,
  compare,
  fromUnits,
  rounded,
  toFloat,
  units,
  unitsAbove,
  unitsBelow,
} from "../maths/exact.js";
import { evaluate } from "../maths/formula.js";

const MAX_COMBINATIONS = 64;
const MOST_DRIFT = 0.05; // the relative change that rounding an earlier answer may explain
const SAME = 1e-9; // the relative difference below which two formulas agree at a point

export const union = (...lists) => [...new Set(lists.flat())];
const zipped = (names, values) => Object.fromEntries(names.map((name, at) => [name, values[at]]));

const combinations = (options) =>
  options.reduce(
    (heads, values) =>
      heads.flatMap((head) => values.map((value) => [...head, value])).slice(0, MAX_COMBINATIONS),
    [[]],
  );

const namesIn = (tree) =>
  Array.isArray(tree) ? tree.slice(1).flatMap(namesIn) : tree.name ? [tree.name] : [];

const substituted = (tree, trees) =>
  Array.isArray(tree)
    ? [tree[0], ...tree.slice(1).map((branch) => substituted(branch, trees))]
    : Object.hasOwn(trees, tree.name)
      ? trees[tree.name]
      : tree;

// The tree with the student's formula for each `name[[x, y]]`. Those parts join `used`.
function withFormulas(tree, earlier, used) {
  if (!Array.isArray(tree)) return tree;
  const args = tree.slice(1).map((branch) => withFormulas(branch, earlier, used));
  const carried = tree[0] === "index" && earlier.get(args[0].name);
  if (!carried) return [tree[0], ...args];
  used.push(carried);
  return substituted(carried.formula, zipped(carried.symbols, args[1].slice(1)));
}

// The ways to evaluate these formulas: one for each choice among the earlier answers' readings.
function inputsOf(trees, earlier, symbols = []) {
  return trees.flatMap((general) => {
    const formulas = [];
    const tree = withFormulas(general, earlier, formulas);
    const names = union(namesIn(tree)).filter((name) => !symbols.includes(name));
    const numbers = names.sort().map((name) => earlier.get(name));
    const used = [...formulas, ...numbers];
    if (used.includes(undefined) || used.every(({ fromKey }) => fromKey)) return [];
    const right = used.every((each) => each.right);
    const farOff = union(...used.map((each) => each.farOff));
    return combinations(numbers.map(({ values }) => values)).map((values) => {
      const suspect =
        values.some((value, at) => toFloat(value) === 0 && !numbers[at].right) ||
        formulas.some(({ formula }) => !namesIn(formula).length);
      return { tree, names, numbers, values, right, basis: { farOff, suspect } };
    });
  });
}

// The formula's results for each set of values, worked exactly and by the printed tables.
const resultsOf = ({ names, tree }, ways, tables) =>
  ways.flatMap((values) =>
    [{}, tables].flatMap((functions) =>
      valueOrNone(() => bounded(evaluate(tree, zipped(names, values), functions))),
    ),
  );

// Whether the value is among the results, give or take one unit in the last place and any leeway.
function within(value, results, { integer, places, leeway, answer }) {
  if (integer) return results.some((result) => compare(result, value) === 0);
  const sorted = [...results].sort(compare);
  const spare = leeway * Math.max(1, Math.abs(toFloat(results[0]) / (answer || 1)));
  const [least, most] = spare
    ? [add(sorted[0], -spare), add(sorted.at(-1), spare)]
    : [sorted[0], sorted.at(-1)];
  const low = fromUnits(unitsBelow(least, places) - 1n, places);
  const high = fromUnits(unitsAbove(most, places) + 1n, places);
  return compare(low, value) <= 0 && compare(value, high) <= 0;
}

// The least and the most that a value may have been before rounding. A whole number is exact.
function beforeRounding(value, { places }) {
  if (!places || compare(value, rounded(value, places)) !== 0) return [value];
  return [-5n, 5n].map((half) => add(value, fromUnits(half, places + 1)));
}

// Whether the value follows from what a calculator held before the earlier answers were rounded.
function fromUnrounded(value, result, inputs, { integer, places }, tables) {
  const drift = MOST_DRIFT * Math.abs(toFloat(result)) + (integer ? 1 : 0);
  if (inputs.right || Math.abs(toFloat(value) - toFloat(result)) > drift) return false;
  if (integer && compare(value, rounded(value, 0)) !== 0) return false;
  const ends = inputs.values.map((each, at) => beforeRounding(each, inputs.numbers[at]));
  const sides = resultsOf(inputs, combinations(ends), tables).map((each) =>
    compare(rounded(each, places), value),
  );
  return sides.some((side) => side <= 0) && sides.some((side) => side >= 0);
}

const isImpossible = (result, { least, most }) =>
  toFloat(result) < (least ?? -Infinity) || toFloat(result) > (most ?? Infinity);

// Whether a result is 0 or a number from the question.
const needsNoWork = (result, { places }, given) =>
  [0, ...given].some((each) => units(each, places) === units(result, places));

const soundest = (bases) =>
  bases.sort((a, b) => a.suspect - b.suspect || a.farOff.length - b.farOff.length)[0];

// The soundest basis on which the value follows, if any.
export function numberBasis(value, part, { earlier, given, tables }) {
  const bases = inputsOf(part.follow, earlier).flatMap((inputs) => {
    const asRounded = inputs.values.map((each, at) => rounded(each, inputs.numbers[at].places));
    const results = resultsOf(inputs, [inputs.values, asRounded], tables);
    if (!results.length) return [];
    if (!within(value, results, part) && !fromUnrounded(value, results[0], inputs, part, tables)) {
      return [];
    }
    const { farOff, suspect } = inputs.basis;
    const unsound = [results[0], value].some(
      (each) => needsNoWork(each, part, given) || (farOff.length > 0 && isImpossible(each, part)),
    );
    return [{ farOff, suspect: suspect || unsound }];
  });
  return soundest(bases);
}

// Which choices are right, given the student's own earlier answers: a list of { truths, basis }.
export function followingChoices({ choices }, { earlier }) {
  const tests = choices.map(({ follow, right }) => follow ?? (right ? "1" : "0"));
  return inputsOf([["list", ...tests]], earlier).flatMap(({ tree, names, values, basis }) =>
    valueOrNone(() => evaluate(tree, zipped(names, values))).map((truths) => ({
      truths: truths.map((truth) => toFloat(truth) !== 0),
      basis,
    })),
  );
}

// The formulas that are right, given the student's own wrong earlier answers.
const followingFormulas = ({ follow, symbols }, earlier) =>
  inputsOf(follow, earlier, symbols)
    .filter(({ right }) => !right)
    .map(({ tree, names, values, basis }) => {
      const written = values.map((value) => String(toFloat(value)));
      return { tree: substituted(tree, zipped(names, written)), basis };
    });

// The basis on which a formula that was picked from its choices follows, if any.
export function formulaBasis(formula, part, { earlier }) {
  const agrees = ({ tree }) => {
    const at = (each, point) => valueOrNone(() => toFloat(evaluate(each, point)))[0];
    const pairs = part.probes
      .map((point) => [at(tree, point), at(formula, point)])
      .filter(([expected]) => expected !== undefined);
    return (
      namesIn(tree).length > 0 &&
      pairs.length > 0 &&
      pairs.every(([expected, found]) => Math.abs(found - expected) <= SAME * Math.abs(expected))
    );
  };
  const found = followingFormulas(part, earlier).filter(agrees);
  return soundest(found.map(({ basis }) => basis));
}

const FROM_KEY = { right: true, fromKey: true, farOff: [] };

// What stands in for a missing number: what the earlier work implies, or else the key.
export function standInNumber({ follow, places, answer }, { earlier, tables }) {
  for (const inputs of inputsOf(follow, earlier)) {
    const values = inputs.right ? [] : resultsOf(inputs, [inputs.values], tables);
    if (values.length) return { values, places, farOff: inputs.basis.farOff };
  }
  return { values: [answer], places, ...FROM_KEY };
}

export function standInFormula(part, { earlier }) {
  const [first] = followingFormulas(part, earlier);
  const { symbols, choices } = part;
  return first
    ? { formula: first.tree, symbols, farOff: first.basis.farOff }
    : { formula: choices.find(({ right }) => right).formula, symbols, ...FROM_KEY };
}
