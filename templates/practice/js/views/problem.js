// A problem in practice: its current variant, its parts' forms, and the buttons that lead on.

import { answered, outcome, withDraft, withWritten } from "../progress/answers.js";
import { allowScrolling, copyOf, find, findAll, setShown, showOnly } from "../dom.js";
import { linkTo } from "./links.js";
import { markVariant } from "../marking/marks.js";
import { chosenTopic } from "./menu.js";
import { PartForm, remark } from "./part-form.js";
import { afterSolving, easierThan } from "../progress/path.js";
import { standingOf, withRevealed } from "../progress/progress.js";
import { simulation } from "../simulations/simulation.js";
import { setUpWrittenForm } from "./written-form.js";

export function showVariant(view, variant) {
  view.innerHTML = variant.html;
  const tables = find(view, "tables");
  const names = tables.dataset.names.split(" ").filter(Boolean);
  tables.append(...names.map((name) => copyOf(`table-${name}`)));
  if (variant.simulation) simulation(find(view, "simulation"))(variant.simulation);
}

// A browser's search opens a closed panel that holds the words, so the answers stay out of the
// document until the panel's own heading is pressed.
function withholdAnswers(panel, reveal) {
  const [heading, ...answers] = panel.children;
  for (const each of answers) each.remove();
  const open = () => {
    panel.append(...answers);
    reveal();
  };
  heading.addEventListener("click", open, { once: true });
}

// Only a solved problem leads on. A miss leads to new numbers, an easier problem or the lesson.
function showNextSteps(view, state, { progress }, page, problem) {
  const { work, before } = standingOf(progress, problem);
  const solved = ["solved", "checked"].includes(state);
  const next = solved ? afterSolving(progress, page, problem, chosenTopic()) : {};
  const missed = !solved && (state !== "open" || work.typed.some(Boolean));
  linkTo(find(view, "next"), next.step);
  linkTo(find(view, "easier"), missed && easierThan(page, problem));
  linkTo(find(view, "reread"), !solved && problem.lesson);
  setShown(view, { "is-review": next.isReview, "is-new": !next.isReview, undo: before });
  find(find(view, "ways"), "new-numbers").classList.toggle("quiet", solved || state === "open");
}

export function showProblem(view, variant, session, page, problem) {
  const { rules, verdicts } = page;
  const standing = () => standingOf(session.progress, problem);
  showVariant(view, variant);
  view.querySelector(".onward").replaceWith(copyOf("ways"));
  // An earlier answer can change a later verdict, so every part is marked again.
  const refresh = () => {
    const { typed, counted } = standing().work;
    markVariant(variant, typed, rules).forEach((mark, index) => {
      if (forms[index].answer !== typed[index] || mark.verdict === "blank") return;
      forms[index].show(mark, remark(mark, variant.parts[index], counted[index] === typed[index]));
    });
    view.dataset.outcome = outcome(standing(), variant, rules);
    showOnly(view, "outcome", view.dataset.outcome);
    showNextSteps(view, view.dataset.outcome, session, page, problem);
    allowScrolling(view);
  };
  const forms = findAll(view, "part").map((form, index) => {
    const { drafts, typed } = standing().work;
    const part = variant.parts[index];
    return new PartForm(form, part, {
      text: drafts[index] ?? typed[index] ?? "",
      verdicts,
      edit: (text) => session.update(withDraft(session.progress, problem, index, text), "typing"),
      check(text) {
        const asked = { problem, variant, rules };
        const { mark, progress } = answered(session.progress, asked, index, text);
        if (progress === session.progress) forms[index].show(mark, remark(mark, part));
        else session.update(progress);
        refresh();
        find(form, "result").scrollIntoView({ block: "nearest" });
      },
    });
  });
  findAll(view, "written").forEach((form, index) =>
    setUpWrittenForm(form, standing().work.written[index], (...answer) => {
      session.update(
        withWritten(session.progress, { problem, variant }, index, ...answer),
        "typing",
      );
      refresh();
    }),
  );
  for (const panel of findAll(view, "reveal")) {
    withholdAnswers(panel, () => {
      session.update(withRevealed(session.progress, problem, standing().variantIndex));
      refresh();
    });
  }
  refresh();
}
