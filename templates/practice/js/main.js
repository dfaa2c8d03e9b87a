// The practice page's entry point: it opens the stored progress, and moves between the screens.
//
//   views/        a module for each screen, and for the menu and the forms
//   progress/     what a student has done and what comes next, as pure functions
//   storage/      keeping that progress, in the browser or in an LMS
//   typed/        reading a typed answer. The answer page of templates/html uses it too
//   marking/      what an answer earns, as in grader/marking
//   maths/        exact numbers, formulas and distributions
//   simulations/  "See the curse", "Explore" and "Spend a test set", with their charts

import { outcome } from "./progress/answers.js";
import { poolOf } from "./views/unpacking.js";
import { allowScrolling, find, findAll, onPress, setShown } from "./dom.js";
import { explorer } from "./simulations/explorer.js";
import { showHome } from "./views/home.js";
import { pointPastLesson, unpackLesson, showLesson } from "./views/lesson.js";
import { foldMenu, showMenu } from "./views/menu.js";
import { MockView } from "./views/mock-exam.js";
import { linkSteps, stepAt } from "./progress/path.js";
import { showProblem } from "./views/problem.js";
import {
  standingOf,
  startedOver,
  withNewNumbers,
  withNumbersBack,
  withRead,
} from "./progress/progress.js";
import { Session } from "./storage/session.js";
import { spend } from "./simulations/spend.js";

const page = linkSteps(JSON.parse(document.getElementById("settings").textContent));
find(document, "columns").innerHTML = page.markup;

const HOME = { view: "home" };
const views = Object.fromEntries(findAll(document, "view").map((v) => [v.dataset.name, v]));
const session = new Session(page);
const mock = new MockView(views.mock, session, page, () => show());
const startedViews = new Set();
let place = HOME;
let showCount = 0; // counts calls of `show`, so that a slow one gives way to a later one

const variantOf = async (problem) =>
  (await poolOf(problem))[standingOf(session.progress, problem).variantIndex];

// These screens keep their state, so each is set up only the first time that it opens.
function setUpOnce(start) {
  if (!startedViews.has(start)) start(views[place.view]);
  startedViews.add(start);
}

// For each view: what it must unpack, and how to draw it with that.
const SCREENS = {
  home: { draw: (view) => showHome(view, session, page) },
  explorer: { draw: () => setUpOnce(explorer) },
  mock: { load: () => mock.load(), draw: (_, variants) => mock.show(variants) },
  problem: {
    load: variantOf,
    draw: (view, variant, step) => showProblem(view, variant, session, page, step),
  },
  lesson: {
    load: unpackLesson,
    draw(view, lesson, step) {
      showLesson(view, lesson);
      pointPastLesson(view, step, session, page);
    },
  },
  spend: {
    draw(view, _, step) {
      setUpOnce(spend);
      pointPastLesson(view, step, session, page);
    },
  },
};

async function show({ focus = true } = {}) {
  const [turn, step, view] = [++showCount, stepAt(page, place), views[place.view]];
  const { load, draw } = SCREENS[place.view];
  const main = document.querySelector("main");
  // Until the new screen is unpacked, the old one must take no answers.
  main.inert = true;
  const loaded = await load?.(step);
  if (turn !== showCount) return;
  main.inert = false;
  for (const each of Object.values(views)) each.hidden = each !== view;
  // A problem has the same element ids in these two views, so only one may hold it.
  views.problem.replaceChildren();
  find(views.mock, "mock-problem").replaceChildren();
  draw(view, loaded, step);
  showMenu(session, page, place);
  allowScrolling(view);
  if (!focus) return;
  foldMenu();
  document.querySelector('nav [aria-current="true"]')?.scrollIntoView({ block: "nearest" });
  view.querySelector("h2").focus({ preventScroll: true });
  scrollTo(0, 0);
}

function go({ view, key }) {
  place = { view, key };
  session.update({ ...session.progress, place }, "moving");
  show();
}

// Opens the step that a button suggests. A problem whose variant is finished gets new numbers.
async function practise({ dataset }) {
  const step = stepAt(page, dataset);
  if (step.view === "problem") {
    const variant = await variantOf(step);
    if (outcome(standingOf(session.progress, step), variant, page.rules) !== "open") {
      session.update(withNewNumbers(session.progress, step));
    }
  }
  go(step);
}

function changeProblem(change) {
  session.update(change(session.progress, stepAt(page, place)));
  show();
}

onPress(document, {
  go: ({ dataset }) => go(dataset),
  reread: ({ dataset }) => go(dataset),
  begin: practise,
  next: practise,
  easier: practise,
  practise,
  read(button) {
    session.update(withRead(session.progress, place.key));
    practise(button);
  },
  "new-numbers": () => changeProblem(withNewNumbers),
  undo: () => changeProblem(withNumbersBack),
  retry: () => session.store.send(),
  "start-over"({ dataset }) {
    if (!confirm(dataset.question)) return;
    session.update(startedOver(session.progress, page.problems));
    go(HOME);
  },
  async finish() {
    if (!(await session.store.finish())) return;
    setShown(document, { columns: false, farewell: true });
    find(document, "farewell").focus();
  },
});

find(document, "filter").addEventListener("change", () => {
  showMenu(session, page, place);
  if (place.view === "problem") show({ focus: false });
});

// The part of the progress that the open screen shows, which is drawn again only if that changes.
function shownPart(progress) {
  if (place.view === "home") return JSON.stringify([progress.standings, progress.read]);
  if (place.view === "mock") return progress.mock?.stamp;
  if (place.view !== "problem") return null;
  const { variantIndex, stamp, revealed } = standingOf(progress, stepAt(page, place));
  return `${progress.restarts} ${variantIndex} ${stamp} ${revealed}`;
}

session.onUpdate = () => showMenu(session, page, place);
session.onReceive = (before) => {
  session.onUpdate();
  if (shownPart(before) !== shownPart(session.progress)) show({ focus: false });
};

const saved = session.progress.place;
if (saved && (saved.key ? stepAt(page, saved) : views[saved.view])) place = saved;
else if (!page.lessons.length) place = { view: "problem", key: page.problems[0].key };
session.update({ ...session.progress, place }, "moving");
foldMenu();
show({ focus: false });
