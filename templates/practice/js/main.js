// Joins the store, the menu and the views.

import { browserStore } from "./browser-store.js";
import { deal, unpacked } from "./deck.js";
import { find, findAll, showOnly } from "./dom.js";
import { explorer } from "./explorer.js";
import { foldMenu, showMenu } from "./menu.js";
import { showProblem } from "./problem.js";
import { freshProgress, nextProblem, standingOf, withNewNumbers } from "./progress.js";
import { scormStore } from "./scorm-store.js";

const page = JSON.parse(document.getElementById("settings").textContent);
const course = page.scorm ? scormStore(page) : null;
const store = course ?? browserStore(page);
const views = { problem: find(document, "problem"), explorer: find(document, "explorer") };

const session = {
  progress: store.load(),
  update(progress) {
    this.progress = progress;
    showOnly(document, "notice", store.save(progress));
    showMenu(progress, page, { exploring: !views.explorer.hidden });
  },
};

function switchTo(view, { focus }) {
  for (const each of Object.values(views)) each.hidden = each !== view;
  showMenu(session.progress, page, { exploring: view === views.explorer });
  if (!focus) return;
  foldMenu();
  document.querySelector('nav [aria-current="true"]').scrollIntoView({ block: "nearest" });
  view.querySelector("h2").focus({ preventScroll: true });
  scrollTo(0, 0);
}

async function showCurrent({ focus }) {
  const { current } = session.progress;
  // Until the new variant is unpacked, the old one must take no answers.
  views.problem.inert = true;
  const deck = await unpacked(current);
  if (current !== session.progress.current) return;
  const variant = deal(deck, standingOf(session.progress).dealt, store.learner);
  Object.assign(views.problem, { inert: false, hidden: false });
  showProblem(views.problem, variant, session, page);
  onClick("new-numbers", () => goTo(withNewNumbers(session.progress)));
  onClick("next", () => openProblem(nextProblem(session.progress)));
  switchTo(views.problem, { focus });
}

function onClick(name, act) {
  findAll(document, name).forEach((button, index) =>
    button.addEventListener("click", () => act(index)),
  );
}

function goTo(progress, focus = true) {
  session.update(progress);
  showCurrent({ focus });
}

// Browsers may drop what a closing page sends, and some LMSs post a grade only on LMSFinish.
function finish() {
  const notice = course.save(session.progress);
  showOnly(document, "notice", notice);
  if (notice === "unsent") return;
  course.finish();
  find(document, "columns").hidden = true;
  find(document, "farewell").hidden = false;
  find(document, "farewell").focus();
}

const openProblem = (current) => goTo({ ...session.progress, current });

const startOver = find(document, "start-over");
(course ? find(document, "finish") : startOver).hidden = false;
onClick("finish", finish);
onClick(
  "start-over",
  () => confirm(startOver.dataset.question) && goTo(freshProgress(page.points.length)),
);
onClick("open-problem", openProblem);
onClick("open-explorer", () => switchTo(views.explorer, { focus: true }));

// Another tab's work is taken in, so that saving here does not erase it.
store.whenChangedElsewhere(() => {
  const before = JSON.stringify(standingOf(session.progress));
  session.progress = { ...store.load(), current: session.progress.current };
  showMenu(session.progress, page, { exploring: !views.explorer.hidden });
  if (JSON.stringify(standingOf(session.progress)) !== before) showCurrent({ focus: false });
});

explorer(views.explorer);
foldMenu();
goTo(session.progress, false);
