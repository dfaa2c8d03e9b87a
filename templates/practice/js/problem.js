// The view of one variant.

import { answered, outcome } from "./answering.js";
import { copyOf, find, findAll, showOnly } from "./dom.js";
import { markVariant } from "./marking.js";
import { PartForm } from "./part.js";
import { standingOf, withAnswersShown } from "./progress.js";
import { simulation } from "./simulation.js";

function addHelp(view, variant, reveal) {
  const tables = find(view, "tables");
  tables.append(
    ...tables.dataset.names
      .split(" ")
      .filter(Boolean)
      .map((name) => copyOf(`table-${name}`)),
  );
  for (const panel of findAll(view, "reveal")) {
    panel.addEventListener("toggle", () => panel.open && reveal());
  }
  if (variant.model) simulation(find(view, "simulation"))(variant.model, variant.exact);
}

// A wide formula or table scrolls, which needs a tab stop to be done by keyboard.
function allowScrolling(view) {
  for (const each of view.querySelectorAll(
    '.answers, .prose :is(p, ul, ol, table, pre, [display="block"])',
  )) {
    if (each.scrollWidth > each.clientWidth + 1) each.tabIndex = 0;
  }
}

// `session` holds the `progress`, and takes a new one through `update`.
export function showProblem(view, variant, session, { rules, verdicts }) {
  view.innerHTML = variant.html;
  const work = () => standingOf(session.progress).work;
  // An earlier answer can change a later verdict, so every part is marked again.
  const refresh = () => {
    markVariant(variant, work().typed, rules).forEach((mark, index) => {
      if (forms[index].answer === work().typed[index] && mark.verdict !== "blank")
        forms[index].show(mark);
    });
    view.dataset.outcome = outcome(work(), variant, rules);
    showOnly(view, "outcome", view.dataset.outcome);
    find(view, "next").classList.toggle("quiet", view.dataset.outcome !== "solved");
    allowScrolling(view);
  };
  const forms = findAll(view, "part").map((form, index) => {
    const check = (text) => {
      const { mark, progress } = answered(session.progress, variant, index, text, rules);
      forms[index].show(mark);
      session.update(progress);
      refresh();
    };
    return new PartForm(form, variant.parts[index], {
      typed: work().typed[index] ?? "",
      verdicts,
      check,
    });
  });
  addHelp(view, variant, () => {
    session.update(withAnswersShown(session.progress));
    refresh();
  });
  refresh();
}
