// What a student has done, as plain data. Each `with…` function returns a changed copy.
//
// Progress is { restarts, start, place, read, standings, mistakes, mock }:
//   restarts   how often Start over was pressed
//   start      where in each pool this learner begins, so that neighbours have different numbers
//   place      the screen that is open, as { view, key }
//   read       the keys of the lessons that have been read
//   standings  a standing for each problem, by its key. It includes the problems of other pages
//   mistakes   by title, as [how often it was made, the key of the last problem]
//   mock       the latest mock exam (mock-exam.js), or null
//
// A standing is the progress on one problem:
//   best          the best share of the problem's points, or null before any answer
//   solved        how many variants earned full marks
//   edition       identifies the pool of variants that the next four fields refer to
//   variantIndex  the current variant's place in the pool
//   work          the answers to the current variant
//   before        the { variantIndex, work } that New numbers put aside, or null
//   revealed      a bit for each variant whose answers have been shown
//   stamp         when `work` last changed, which decides between two tabs or devices
//
// Work has four lists. The first three have an entry for each marked part:
//   drafts   text that has not been checked yet, or null
//   typed    the latest checked answer
//   counted  the answer that counts for the score
//   written  for each written part, its text and ticks (views/written-form.js)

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
export const isRevealed = ({ revealed }, variantIndex) => Boolean(revealed & (1 << variantIndex));

const SECONDS_TO_2025 = 1_735_689_600; // left out of stamps, to keep them short

// The time in seconds, but always later than the last stamp.
export const nextStamp = (last = 0) =>
  Math.max(Math.floor(Date.now() / 1000) - SECONDS_TO_2025, last + 1);

// A problem's standing. If its pool has changed, its scores are kept and its answers are not.
export function standingOf({ standings, start }, { key, edition, size }) {
  const stored = standings[key];
  if (stored?.edition === edition) return stored;
  const fresh = { edition, variantIndex: start % size, work: NO_WORK, before: null, revealed: 0 };
  return { best: null, solved: 0, stamp: 0, ...stored, ...fresh };
}

export function withStanding(progress, problem, changes) {
  const standing = { ...standingOf(progress, problem), ...changes };
  if (changes.work) standing.stamp = nextStamp(standing.stamp);
  return { ...progress, standings: { ...progress.standings, [problem.key]: standing } };
}

export const withWork = (progress, problem, changes) =>
  withStanding(progress, problem, { work: { ...standingOf(progress, problem).work, ...changes } });

export function withRevealed(progress, problem, variantIndex) {
  const revealed = standingOf(progress, problem).revealed | (1 << variantIndex);
  return withStanding(progress, problem, { revealed });
}

// The indexes of the variants after the current one, in order, without one that is put aside.
export const otherVariants = ({ variantIndex, before }, size) =>
  Array.from({ length: size - 1 }, (_, step) => (variantIndex + 1 + step) % size).filter(
    (index) => index !== before?.variantIndex,
  );

// The changes that move a standing to its next variant: one not yet revealed, if any is left.
export function nextVariant(standing, size) {
  const others = otherVariants(standing, size);
  const unrevealed = others.find((index) => !isRevealed(standing, index));
  const variantIndex = unrevealed ?? others[0] ?? (standing.variantIndex + 1) % size;
  return { variantIndex, work: NO_WORK };
}

export function withNewNumbers(progress, problem) {
  const standing = standingOf(progress, problem);
  const { variantIndex, work } = standing;
  const before = hasWork(work) ? { variantIndex, work } : standing.before;
  return withStanding(progress, problem, { ...nextVariant(standing, problem.size), before });
}

// Undoes New numbers. Any work on the new numbers is put aside in its turn.
export function withNumbersBack(progress, problem) {
  const { variantIndex, work, before } = standingOf(progress, problem);
  return withStanding(progress, problem, {
    ...before,
    before: hasWork(work) ? { variantIndex, work } : null,
  });
}

// Records a marked variant: its share of the points, and the titles of its named mistakes.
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

// Forgets this page's problems, except which variants were revealed, and moves each to a new one.
export function startedOver(progress, problems) {
  const standings = { ...progress.standings };
  for (const problem of problems.filter(({ key }) => standings[key])) {
    const old = standingOf(progress, problem);
    const cleared = { before: null, best: null, solved: 0 };
    standings[problem.key] = { ...old, ...nextVariant(old, problem.size), ...cleared };
  }
  return { ...freshProgress(progress.start), restarts: progress.restarts + 1, standings };
}

// From 0 to 100: each problem's best attempt, weighted by its points.
export function score({ standings }, problems) {
  const total = (share) => problems.reduce((sum, each) => sum + share(each) * each.points, 0);
  const earned = total(({ key }) => standings[key]?.best ?? 0);
  return Number(((100 * earned) / (total(() => 1) || 1)).toFixed(2));
}
