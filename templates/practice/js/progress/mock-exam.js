// A mock exam, as plain data: { stamp, deadline, at, handedIn, items }.
//
// `deadline` is a time in milliseconds, or null with no clock, and `at` is the item on screen. An
// item is { key, edition, card, points, counts, typed, written }. It counts towards the practice score where
// its answers had not been seen before.

import { allCorrect } from "./answers.js";
import { markVariant, shareOf } from "../marking/marks.js";
import {
  isSpent,
  otherCards,
  replaced,
  stampAfter,
  standingOf,
  withResult,
  withSpent,
} from "./progress.js";

const KEPT_FOR_PRACTICE = 5; // unspent cards of a pool that mock exams leave alone, if they can

export const withMock = (progress, changes) => ({
  ...progress,
  mock: { ...progress.mock, ...changes, stamp: stampAfter(progress.mock?.stamp) },
});

export const problemOf = (page, { key }) => page.problems.find((each) => each.key === key);

// Null where there is none, or where it was set from problems or numbers that this page lacks.
export function mockOf({ mock }, page) {
  const present = (item) => problemOf(page, item)?.edition === item.edition;
  return mock?.items.every(present) ? mock : null;
}

// One problem from each of `count` equal stretches of the list, so that they spread over it.
export function spreadOver(problems, count) {
  const size = Math.min(count, problems.length);
  const edge = (index) => Math.floor((index * problems.length) / size);
  return Array.from({ length: size }, (_, index) => {
    const problem =
      problems[edge(index) + Math.floor(Math.random() * (edge(index + 1) - edge(index)))];
    return { problem, points: problem.points };
  });
}

function cardFor(standing, size, taken) {
  const others = otherCards(standing, size).filter((card) => !taken.includes(card));
  const unspent = others.filter((card) => !isSpent(standing, card));
  const spent = others.filter((card) => isSpent(standing, card));
  const pool = unspent.length > KEPT_FOR_PRACTICE || !spent.length ? unspent : spent;
  return pool[Math.floor(Math.random() * pool.length)] ?? standing.card;
}

// Its cards are spent at once, so that practice does not deal them and mark them meanwhile.
export function withMockStarted(progress, asked, minutes) {
  const items = [];
  for (const { problem, points } of asked) {
    const { key, edition, size } = problem;
    const standing = standingOf(progress, problem);
    const taken = items.filter((item) => item.key === key).map((item) => item.card);
    const card = cardFor(standing, size, taken);
    const counts = !isSpent(standing, card);
    items.push({ key, edition, card, points, counts, typed: [], written: [] });
    progress = withSpent(progress, problem, card);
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
