// The path: what a student has mastered, and which step comes next.
//
// A step is a lesson, a problem or "Spend a test set", as { view, key, title }. A lesson lists its
// `problems`, which are solved to master it, and `more` for further practice.

export const stepAt = (page, { view, key }) =>
  page.steps.find((step) => step.view === view && step.key === key);

export const solvedCount = (progress, problems) =>
  problems.filter(({ key }) => progress.standings[key]?.solved).length;

const isSolved = (progress, problem) => solvedCount(progress, [problem]) > 0;

// A problem is done once solved. A lesson is done once read, or once one of its problems is solved.
export function isDone(progress, step) {
  if (step.view === "problem") return isSolved(progress, step);
  return progress.read.includes(step.key) || solvedCount(progress, step.problems) > 0;
}

export const isMastered = (progress, lesson) =>
  [lesson, ...lesson.problems].every((step) => isDone(progress, step));

// The page's settings, with lessons and problems linked to one another, and all `steps` in order.
export function linkSteps(settings) {
  const problems = settings.problems.map((each, index) => ({ ...each, view: "problem", index }));
  const at = (index) => problems[index];
  const lessons = settings.lessons.map((each) => ({
    ...each,
    problems: each.problems.map(at),
    more: each.more.map(at),
  }));
  for (const lesson of lessons) {
    for (const problem of [...lesson.problems, ...lesson.more]) problem.lesson = lesson;
  }
  const path = lessons.flatMap((lesson) => [lesson, ...lesson.problems]);
  const steps = [...path, ...problems.filter((problem) => !path.includes(problem))];
  return { ...settings, problems, lessons, steps };
}

// The steps still to do, starting at `from` and then going back for any that were passed over.
export function stepsLeft(progress, { steps }, from = steps[0]) {
  const at = steps.indexOf(from);
  return [...steps.slice(at), ...steps.slice(0, at)].filter((step) => !isDone(progress, step));
}

export function leastPractised(progress, problems) {
  const times = ({ key }) => progress.standings[key]?.solved ?? 0;
  return [...problems].sort((a, b) => times(a) - times(b))[0];
}

// If solving this problem has just mastered its lesson, a problem from two or more lessons back.
function review(progress, page, problem) {
  const { lesson } = problem;
  const justMastered =
    lesson?.problems.includes(problem) &&
    progress.standings[problem.key].solved === 1 &&
    isMastered(progress, lesson);
  const earlier = justMastered ? page.lessons.slice(0, page.lessons.indexOf(lesson) - 1) : [];
  const solved = earlier.flatMap((each) => each.problems).filter((p) => isSolved(progress, p));
  return leastPractised(progress, solved);
}

// Where a solved problem leads, as { step, isReview }. With a topic chosen, it stays in that topic.
export function afterSolving(progress, page, problem, topic) {
  const fits = (step) => !topic || step.topic === topic;
  const earlier = !topic && review(progress, page, problem);
  if (earlier) return { step: earlier, isReview: true };
  const [step] = stepsLeft(progress, page, problem.lesson?.problems[0] ?? problem).filter(fits);
  if (step) return { step, isReview: false };
  const others = page.problems.filter((each) => each !== problem && fits(each));
  return { step: leastPractised(progress, others) ?? problem, isReview: true };
}

// The problem before this one in its lesson or its topic, where there is one that is no harder.
export function easierThan(page, problem) {
  const { lesson, topic, index, level } = problem;
  const related = (each) => (lesson ? each.lesson === lesson : each.topic === topic);
  return page.problems.slice(0, index).findLast((each) => related(each) && each.level <= level);
}
