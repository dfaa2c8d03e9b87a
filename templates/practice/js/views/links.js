// The buttons that lead to a step: a lesson, a problem or "Spend a test set".

import { setTexts } from "../dom.js";
import { isDone, isMastered, solvedCount, stepAt } from "../progress/path.js";
import { percent } from "../wording.js";

// Makes a button lead to a step, or hides it where there is none.
export function linkTo(button, step) {
  button.hidden = !step;
  if (!step) return;
  Object.assign(button.dataset, { view: step.view, key: step.key });
  setTexts(button, { "step-title": step.title });
}

function stateOf(progress, step) {
  if (step.view === "problem") {
    const { best = null, solved = 0 } = progress.standings[step.key] ?? {};
    const state = solved ? "solved" : best === null ? "new" : "tried";
    return { state, share: best ?? 0, texts: { best: percent(100 * best), solved } };
  }
  const solved = solvedCount(progress, step.problems);
  const state = isMastered(progress, step) ? "solved" : isDone(progress, step) ? "tried" : "new";
  return { state, share: solved / (step.problems.length || 1), texts: { solved } };
}

// Marks every link to a lesson or a problem with how far the student has come on it.
export function showStandings(root, progress, page) {
  for (const link of root.querySelectorAll(".step")) {
    const { state, share, texts } = stateOf(progress, stepAt(page, link.dataset));
    link.dataset.state = state;
    link.style.setProperty("--share", `${100 * share}%`);
    setTexts(link, texts);
  }
}
