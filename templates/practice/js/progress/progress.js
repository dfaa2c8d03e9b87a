// What a student has done, as plain data.
//
// Progress is { restarts, start, place, read, standings, mistakes, mock }:
//   restarts   how often Start over was pressed
//   start      where in each pool this learner begins, so that neighbours have different numbers
//   place      the screen that is open, as { view, key }
//   read       the keys of the lessons that have been gone through
//   standings  by problem key. Pages with other problems share them, and keep each other's
//   mistakes   by title, as [how often it was made, the key of the last problem]
//   mock       the latest mock exam (mock.js), or null
//
// A standing is { edition, card, work, before, spent, best, solved, stamp }:
//   edition    which pool of variants `card`, `work`, `before` and `spent` refer to
//   card       the variant in hand, and `before` the { card, work } that New numbers put aside
//   spent      a bit for each card whose answers have been shown
//   best       the best share of the problem's points, or null before any answer
//   solved     how many variants earned full marks
//   stamp      when it last changed, which decides between two tabs
//
// Work is { drafts, typed, counted, written }. For each marked part, that is the text that has not
// been checked yet (or null), the latest answer, and the answer that counts for the score. `written`
// is for the written parts (written.js).

export const NO_WORK = { drafts: [], typed: [], counted: [], written: [] };

export const freshProgress = (start = 0) => ({
  restarts: 0,
  start,
  place: null,
  read: [],
  standings: {},
  mistakes: {},
  mock: null,
});

export const replaced = (list, index, item) => Object.assign([...list], { [index]: item });
export const hasWork = ({ drafts, typed, written }) =>
  [...drafts, ...typed, ...written].some(Boolean);
export const isSpent = ({ spent }, card) => Boolean(spent & (1 << card));

const SECONDS_TO_2025 = 1_735_689_600; // left out of stamps, to keep them short
export const stampAfter = (stamp = 0) =>
  Math.max(Math.floor(Date.now() / 1000) - SECONDS_TO_2025, stamp + 1);

// Answers belong to one edition of a problem's numbers. Scores outlast it.
export function standingOf({ standings, start }, { key, edition, size }) {
  const stored = standings[key];
  if (stored?.edition === edition) return stored;
  const fresh = { edition, card: start % size, work: NO_WORK, before: null, spent: 0 };
  return { best: null, solved: 0, stamp: 0, ...stored, ...fresh };
}

export function withStanding(progress, problem, changes) {
  const old = standingOf(progress, problem);
  const standing = { ...old, ...changes, stamp: stampAfter(old.stamp) };
  return { ...progress, standings: { ...progress.standings, [problem.key]: standing } };
}

export const withWork = (progress, problem, changes) =>
  withStanding(progress, problem, { work: { ...standingOf(progress, problem).work, ...changes } });

export const withSpent = (progress, problem, card) =>
  withStanding(progress, problem, { spent: standingOf(progress, problem).spent | (1 << card) });

// The cards after the one in hand, in turn, apart from one that is put aside.
export const otherCards = ({ card, before }, size) =>
  Array.from({ length: size - 1 }, (_, step) => (card + 1 + step) % size).filter(
    (each) => each !== before?.card,
  );

export function dealtAgain(standing, size) {
  const others = otherCards(standing, size);
  const unspent = others.find((each) => !isSpent(standing, each));
  return { card: unspent ?? others[0] ?? (standing.card + 1) % size, work: NO_WORK };
}

export function withNewNumbers(progress, problem) {
  const standing = standingOf(progress, problem);
  const { card, work } = standing;
  const before = hasWork(work) ? { card, work } : standing.before;
  return withStanding(progress, problem, { ...dealtAgain(standing, problem.size), before });
}

export function withNumbersBack(progress, problem) {
  const { card, work, before } = standingOf(progress, problem);
  return withStanding(progress, problem, {
    ...before,
    before: hasWork(work) ? { card, work } : null,
  });
}

export function withResult(progress, problem, { share, newlySolved, mistakes }) {
  const { best, solved } = standingOf(progress, problem);
  const tally = { ...progress.mistakes };
  for (const title of mistakes) tally[title] = [(tally[title]?.[0] ?? 0) + 1, problem.key];
  const changes = {
    best: Math.max(best ?? 0, Number(share.toFixed(5))),
    solved: solved + Number(newlySolved),
  };
  return { ...withStanding(progress, problem, changes), mistakes: tally };
}

export const withRead = (progress, key) => ({
  ...progress,
  read: [...new Set([...progress.read, key])],
});

// Forgets this page's problems. Numbers whose answers were shown stay spent, so new ones are dealt.
export function startedOver(progress, problems) {
  const standings = { ...progress.standings };
  for (const problem of problems.filter(({ key }) => standings[key])) {
    const old = standingOf(progress, problem);
    const cleared = { before: null, best: null, solved: 0 };
    standings[problem.key] = { ...old, ...dealtAgain(old, problem.size), ...cleared };
  }
  return { ...freshProgress(progress.start), restarts: progress.restarts + 1, standings };
}

function mergedStanding(mine, theirs) {
  const bests = [mine.best, theirs.best].filter((best) => best !== null);
  return {
    ...(theirs.stamp > mine.stamp ? theirs : mine),
    ...(mine.edition === theirs.edition && { spent: mine.spent | theirs.spent }),
    best: bests.length ? Math.max(...bests) : null,
    solved: Math.max(mine.solved, theirs.solved),
  };
}

function mergedEntries(mine, theirs, both) {
  const all = { ...theirs, ...mine };
  for (const key of Object.keys(theirs)) if (mine[key]) all[key] = both(mine[key], theirs[key]);
  return all;
}

// Everything that either of two tabs has earned, and the later work on each problem.
export function merged(mine, theirs) {
  if (!theirs || theirs.restarts < mine.restarts) return mine;
  if (theirs.restarts > mine.restarts) return { ...theirs, place: mine.place };
  return {
    ...mine,
    place: mine.place ?? theirs.place,
    read: [...new Set([...theirs.read, ...mine.read])],
    standings: mergedEntries(mine.standings, theirs.standings, mergedStanding),
    mistakes: mergedEntries(mine.mistakes, theirs.mistakes, (a, b) => (b[0] > a[0] ? b : a)),
    mock: theirs.mock?.stamp > (mine.mock?.stamp ?? 0) ? theirs.mock : mine.mock,
  };
}

// From 0 to 100: each problem's best attempt, weighted by its points.
export function score({ standings }, problems) {
  const total = (share) => problems.reduce((sum, each) => sum + share(each) * each.points, 0);
  const earned = total(({ key }) => standings[key]?.best ?? 0);
  return Number(((100 * earned) / (total(() => 1) || 1)).toFixed(2));
}
