// The score, and the list of lessons and problems with each one's standing.

import { find, findAll, setAttributes, setTexts } from "../dom.js";
import { isDone, isMastered, solvedCount } from "../progress/path.js";
import { score } from "../progress/progress.js";
import { percent } from "../wording.js";

const SHORT_LIST = 12; // up to this many problems are always listed

export const stepAt = (page, { view, key }) =>
  page.steps.find((step) => step.view === view && step.key === key);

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

// The topic that the filter has chosen, or "" for none.
export const chosenTopic = () => find(document, "filter").selectedOptions[0].dataset.topic ?? "";

// On the path, only the lesson in hand lists its problems.
function showGroups(nav, page, place) {
  const [topic, step] = [chosenTopic(), stepAt(page, place)];
  const all = find(nav, "filter").selectedIndex > 0 || page.problems.length <= SHORT_LIST;
  for (const group of findAll(nav, "group")) {
    const links = [...group.querySelectorAll(".step")];
    const open = all || !page.lessons.length || links.some((l) => stepAt(page, l.dataset) === step);
    const problems = links.filter(({ dataset }) => dataset.view === "problem");
    for (const link of problems) {
      const fits = !topic || stepAt(page, link.dataset).topic === topic;
      link.parentElement.hidden = !(open && fits);
    }
    const empty = problems.every((link) => link.parentElement.hidden);
    group.hidden = empty && (Boolean(topic) || problems.length === links.length);
  }
}

export function showMenu({ progress, heldScore }, page, place) {
  const nav = document.querySelector("nav");
  const total = Math.max(score(progress, page.problems), heldScore);
  setTexts(document, {
    score: percent(total),
    "solved-count": solvedCount(progress, page.problems),
  });
  for (const meter of findAll(document, "meter")) meter.style.width = `${total}%`;
  showStandings(document, progress, page);
  showGroups(nav, page, place);
  for (const link of findAll(nav, "go")) {
    const { view, key } = link.dataset;
    setAttributes(link, { "aria-current": view === place.view && key === place.key });
  }
}

// The list stays open beside the problem on a wide screen, and folds away on a narrow one.
const WIDE = matchMedia("(min-width: 60rem)");

export function foldMenu() {
  find(document, "menu").open = WIDE.matches;
}

WIDE.addEventListener("change", foldMenu);
