// The first screen: where to start, what comes next, and the mistakes that keep coming back.

import { copyOf, find, setShown, setTexts } from "../dom.js";
import { isMastered, leastPractised, stepsLeft } from "../progress/path.js";
import { linkTo } from "./links.js";

const MISTAKES_SHOWN = 5;

function repeatedMistakes({ mistakes }, page) {
  return Object.entries(mistakes)
    .filter(([, [times]]) => times > 1)
    .sort(([, [a]], [, [b]]) => b - a)
    .slice(0, MISTAKES_SHOWN)
    .map(([name, [times, key]]) => {
      const row = copyOf("mistake", { name, times });
      const problem = page.problems.find((each) => each.key === key);
      linkTo(find(row, "practise"), problem);
      return row;
    });
}

export function showHome(view, { progress }, page) {
  const [next, after] = stepsLeft(progress, page);
  const step = next ?? leastPractised(progress, page.problems);
  const begun = progress.read.length || Object.keys(progress.standings).length;
  const rows = repeatedMistakes(progress, page);
  const lessons = page.lessons.filter((each) => each.view === "lesson");
  linkTo(find(view, "begin"), step);
  setTexts(view, {
    "next-title": step.title,
    "next-summary": step.summary ?? step.lesson?.summary ?? "",
    "after-title": after?.title,
    "mastered-count": lessons.filter((lesson) => isMastered(progress, lesson)).length,
  });
  setShown(view, {
    unbegun: !begun,
    begun: begun && next,
    "all-done": !next,
    after,
    mistakes: rows.length,
  });
  find(view, "mistake-rows").replaceChildren(...rows);
}
