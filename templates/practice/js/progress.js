// What a student has done, as plain data.
//
// A standing is { dealt, best, solved, work }: how often new numbers were asked for, the best share
// of the problem's points (null before any answer), how many variants earned full marks, and the
// work on the variant in hand. Work is { typed, counted, revealed }: each part's latest answer, the
// answer that counts for the score, and whether the answers have been shown.

export const NO_WORK = { typed: [], counted: [], revealed: false };

export const freshProgress = (size) => ({
  current: 0,
  standings: Array(size).fill({ dealt: 0, best: null, solved: 0, work: NO_WORK }),
  mistakes: {},
});

const replaced = (list, index, item) => Object.assign([...list], { [index]: item });

export const standingOf = (progress) => progress.standings[progress.current];

const withStanding = (progress, changes) => ({
  ...progress,
  standings: replaced(progress.standings, progress.current, {
    ...standingOf(progress),
    ...changes,
  }),
});

export const dealtAgain = (standing) => ({ ...standing, dealt: standing.dealt + 1, work: NO_WORK });

export const withNewNumbers = (progress) =>
  withStanding(progress, dealtAgain(standingOf(progress)));

export const withAnswersShown = (progress) =>
  withStanding(progress, { work: { ...standingOf(progress).work, revealed: true } });

export function withAnswer(progress, index, text, { counts }) {
  const { typed, counted, revealed } = standingOf(progress).work;
  const work = {
    typed: replaced(typed, index, text),
    counted: counts ? replaced(counted, index, text) : counted,
    revealed,
  };
  return withStanding(progress, { work });
}

export function withResult(progress, { share, newlySolved, mistake }) {
  const { best, solved } = standingOf(progress);
  const tally = mistake ? { [mistake]: timesMade(progress, mistake) + 1 } : {};
  return {
    ...withStanding(progress, {
      best: Math.max(best ?? 0, Number(share.toFixed(5))),
      solved: solved + Number(newlySolved),
    }),
    mistakes: { ...progress.mistakes, ...tally },
  };
}

const timesMade = ({ mistakes }, name) => (Object.hasOwn(mistakes, name) ? mistakes[name] : 0);

// From 0 to 100: each problem's best attempt, weighted by its points.
export function score({ standings }, points) {
  const earned = standings.reduce((sum, { best }, index) => sum + (best ?? 0) * points[index], 0);
  const most = points.reduce((sum, each) => sum + each, 0);
  return most ? Number(((100 * earned) / most).toFixed(2)) : 0;
}

// The next problem that is still to solve, or else the least practised.
export function nextProblem({ current, standings }) {
  const onward = standings.map((_, step) => (current + 1 + step) % standings.length);
  const others = onward.length > 1 ? onward.slice(0, -1) : onward;
  const least = Math.min(...others.map((index) => standings[index].solved));
  return others.find((index) => standings[index].solved === least);
}
