// The score, and the list of lessons and problems with each one's standing.

import { find, findAll, setAttributes, setTexts } from "../dom.js";
import { solvedCount, stepAt } from "../progress/path.js";
import { score } from "../progress/progress.js";
import { percent } from "../wording.js";
import { showStandings } from "./links.js";

const SHORT_LIST = 12; // up to this many problems are always listed

// The topic that the filter has chosen, or "" for none.
export const chosenTopic = () => find(document, "filter").selectedOptions[0].dataset.topic ?? "";

// With the filter on "The path", only the current lesson lists its problems.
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

export function showMenu({ progress, lmsScore }, page, place) {
  const nav = document.querySelector("nav");
  const total = Math.max(score(progress, page.problems), lmsScore);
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
