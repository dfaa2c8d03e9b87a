// Follow-through, as in grader/marking/follow_through.py: a part's formula, worked with the student's own
// earlier answers. `earlier` maps a part's name to { values, places, right, grounded }.

import {
  add,
  attempt,
  bounded,
  compare,
  fromUnits,
  rounded,
  toFloat,
  units,
  unitsAbove,
  unitsBelow,
} from "./exact.js";
import { evaluate } from "./formula.js";

const MAX_COMBINATIONS = 64;
const MOST_DRIFT = 0.05;

const combinations = (options) =>
  options.reduce(
    (heads, values) =>
      heads.flatMap((head) => values.map((value) => [...head, value])).slice(0, MAX_COMBINATIONS),
    [[]],
  );

// From the answers as typed and as rounded, exactly and with tables. The first is exact.
function resultsOf({ names, tree }, ways, tables) {
  return ways
    .map((values) => Object.fromEntries(names.map((name, index) => [name, values[index]])))
    .flatMap((bound) =>
      [{}, tables].flatMap((lookUps) => attempt(() => bounded(evaluate(tree, bound, lookUps)))),
    );
}

function outcomes(part, earlier, tables) {
  return part.follow.flatMap((route) => {
    const used = route.names.map((name) => earlier.get(name));
    if (used.includes(undefined) || used.every(({ right }) => right)) return [];
    // A wrong answer of 0 leaves nothing to work out.
    const options = used.map(({ values, right }) =>
      values.filter((value) => right || toFloat(value) !== 0),
    );
    return combinations(options)
      .map((values) => {
        const carried = values.map((value, index) => rounded(value, used[index].places));
        const results = resultsOf(route, [values, carried], tables);
        return { route, used, values, results, grounded: used.some((each) => each.grounded) };
      })
      .filter(({ results }) => results.length);
  });
}

function within(value, results, { integer, places }) {
  if (integer) return results.some((result) => compare(result, value) === 0);
  const sorted = [...results].sort(compare);
  const low = fromUnits(unitsBelow(sorted[0], places) - 1n, places);
  const high = fromUnits(unitsAbove(sorted.at(-1), places) + 1n, places);
  return compare(low, value) <= 0 && compare(value, high) <= 0;
}

// The least and the most that it may have been. A count was never anything else.
function beforeRounding(value, { places }) {
  if (!places || compare(value, rounded(value, places)) !== 0) return [value];
  return [-5n, 5n].map((half) => add(value, fromUnits(half, places + 1)));
}

// Whether it follows from what a calculator held before the earlier answers were rounded.
function fromUnrounded(value, { route, used, values, results }, { integer, places }, tables) {
  const result = toFloat(results[0]);
  const drift = MOST_DRIFT * Math.abs(result) + (integer ? 1 : 0);
  if (Math.abs(toFloat(value) - result) > drift) return false;
  if (integer && compare(value, rounded(value, 0)) !== 0) return false;
  const ends = values.map((each, index) => beforeRounding(each, used[index]));
  const sides = resultsOf(route, combinations(ends), tables).map((each) =>
    compare(rounded(each, places), value),
  );
  return sides.some((side) => side <= 0) && sides.some((side) => side >= 0);
}

// Whether it is possible, and neither 0 nor a number from the question.
function worthCredit(result, { least, most, places }, given) {
  const possible = toFloat(result) >= (least ?? -Infinity) && toFloat(result) <= (most ?? Infinity);
  return possible && ![0, ...given].some((each) => units(each, places) === units(result, places));
}

export function follows(value, part, { earlier, given, tables }) {
  return outcomes(part, earlier, tables).some(
    (outcome) =>
      (outcome.grounded || !part.derived) &&
      (within(value, outcome.results, part) || fromUnrounded(value, outcome, part, tables)) &&
      [outcome.results[0], value].every((each) => worthCredit(each, part, given)),
  );
}

// What stands in for a missing answer: what the earlier work implies, or else the key.
export function implied(part, { earlier, tables }) {
  const [first] = outcomes(part, earlier, tables);
  return first
    ? {
        values: first.results.slice(0, 2),
        places: part.places,
        right: false,
        grounded: first.grounded,
      }
    : { values: [part.answer], places: part.places, right: true, grounded: false };
}
