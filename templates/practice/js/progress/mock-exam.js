// A mock exam, as plain data: { stamp, deadline, at, handedIn, items }.
//
// `deadline` is a time in milliseconds, or null with no clock, and `at` is the item on screen.
// An item is one problem: { key, edition, variantIndex, points, counts, typed, written }. It
// `counts` towards the practice score if its variant had not been revealed before.

import { allCorrect } from "./answers.js";
import { markVariant, shareOf } from "../marking/marks.js";
import {
  isRevealed,
  otherVariants,
  replaced,
  nextStamp,
  standingOf,
  withResult,
  withRevealed,
} from "./progress.js";

const KEPT_FOR_PRACTICE = 5; // unrevealed variants of a pool that mock exams leave, if they can

export const withMock = (progress, changes) => ({
  ...progress,
  mock: { ...progress.mock, ...changes, stamp: nextStamp(progress.mock?.stamp) },
});

export const problemOf = (page, { key }) => page.problems.find((each) => each.key === key);

// The latest mock exam, or null if there is none or this page lacks its problems or numbers.
export function currentMock({ mock }, page) {
  const present = (item) => problemOf(page, item)?.edition === item.edition;
  return mock?.items.every(present) ? mock : null;
}

// One problem from each of `count` equal stretches of the list, so that they spread over it.
export function pickEvenly(problems, count) {
  const size = Math.min(count, problems.length);
  const edge = (index) => Math.floor((index * problems.length) / size);
  return Array.from({ length: size }, (_, index) => {
    const problem =
      problems[edge(index) + Math.floor(Math.random() * (edge(index + 1) - edge(index)))];
    return { problem, points: problem.points };
  });
}

// A random variant that is neither `taken` nor in use for practice.
function chooseVariant(standing, size, taken) {
  const others = otherVariants(standing, size).filter((index) => !taken.includes(index));
  const unrevealed = others.filter((index) => !isRevealed(standing, index));
  const revealed = others.filter((index) => isRevealed(standing, index));
  const candidates =
    unrevealed.length > KEPT_FOR_PRACTICE || !revealed.length ? unrevealed : revealed;
  return candidates[Math.floor(Math.random() * candidates.length)] ?? standing.variantIndex;
}

// The exam's variants count as revealed at once, so that practice cannot mark them meanwhile.
export function withMockStarted(progress, asked, minutes) {
  const items = [];
  for (const { problem, points } of asked) {
    const { key, edition, size } = problem;
    const standing = standingOf(progress, problem);
    const taken = items.filter((item) => item.key === key).map((item) => item.variantIndex);
    const variantIndex = chooseVariant(standing, size, taken);
    const counts = !isRevealed(standing, variantIndex);
    items.push({ key, edition, variantIndex, points, counts, typed: [], written: [] });
    progress = withRevealed(progress, problem, variantIndex);
  }
  const deadline = minutes ? Date.now() + minutes * 60_000 : null;
  return withMock(progress, { deadline, at: 0, handedIn: false, items });
}

// `field` is "typed" or "written".
export function withMockAnswer(progress, at, field, index, answer) {
  const { items } = progress.mock;
  const item = { ...items[at], [field]: replaced(items[at][field], index, answer) };
  return withMock(progress, { items: replaced(items, at, item) });
}

// For each item: its marks, the points that each part is worth, and the points earned.
export function mockResults({ items }, variants, rules) {
  return items.map(({ typed, points }, at) => {
    const marks = markVariant(variants[at], typed, rules);
    const weights = variants[at].parts.map((part) => part.points);
    const whole = weights.reduce((sum, each) => sum + each, 0) || 1;
    const share = shareOf(marks, variants[at]);
    return {
      marks,
      share,
      earned: share * points,
      worth: weights.map((w) => (w * points) / whole),
    };
  });
}

export function withMockHandedIn(progress, page, variants) {
  const { mock } = progress;
  mockResults(mock, variants, page.rules).forEach(({ marks, share }, at) => {
    const item = mock.items[at];
    if (!item.typed.some(Boolean)) return;
    progress = withResult(progress, problemOf(page, item), {
      share: item.counts ? share : 0,
      newlySolved: item.counts && allCorrect(marks),
      mistakes: marks.map(({ mistake }) => mistake).filter(Boolean),
    });
  });
  return withMock(progress, { handedIn: true, at: 0 });
}
