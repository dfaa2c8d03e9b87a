// The score, the list of problems with each one's standing, and the student's usual mistakes.

import { copyOf, find, findAll, setAttributes, setTexts } from "./dom.js";
import { score } from "./progress.js";

const MISTAKES_SHOWN = 3;

function showStanding(item, { best, solved }) {
  const percent = Math.floor((best ?? 0) * 100);
  item.style.setProperty("--share", `${percent}%`);
  item.dataset.state = solved ? "solved" : best === null ? "new" : "tried";
  setTexts(item, { best: percent, solved });
}

function showMistakes(section, mistakes) {
  const commonest = Object.entries(mistakes).sort(([, a], [, b]) => b - a);
  const rows = commonest.slice(0, MISTAKES_SHOWN).map(([name, times]) => {
    const row = copyOf("mistake");
    setTexts(row, { name, times });
    return row;
  });
  find(section, "rows").replaceChildren(...rows);
  section.hidden = !rows.length;
}

export function showMenu(progress, page, { exploring }) {
  const total = score(progress, page.points);
  setTexts(document, {
    score: Math.floor(total),
    "solved-count": progress.standings.filter(({ solved }) => solved).length,
  });
  find(document, "meter").style.width = `${total}%`;
  findAll(document, "open-problem").forEach((item, index) => {
    showStanding(item, progress.standings[index]);
    setAttributes(item, { "aria-current": !exploring && index === progress.current });
  });
  setAttributes(find(document, "open-explorer"), { "aria-current": exploring });
  showMistakes(find(document, "mistakes"), progress.mistakes);
}

// The list stays open beside the problem on a wide screen, and folds away on a narrow one.
const WIDE = matchMedia("(min-width: 60rem)");

export function foldMenu() {
  find(document, "menu").open = WIDE.matches;
}

WIDE.addEventListener("change", foldMenu);
