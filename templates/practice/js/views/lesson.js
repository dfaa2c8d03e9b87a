// A lesson: its text, its simulation, and the button that leads on from it.

import { unpack } from "./unpacking.js";
import { find, setAttributes, setTexts } from "../dom.js";
import { linkTo } from "./links.js";
import { stepsLeft } from "../progress/path.js";
import { withRead } from "../progress/progress.js";
import { FIRST_DRAWS, simulation } from "../simulations/simulation.js";
import { brief } from "../wording.js";

export const unpackLesson = (step) => unpack(step.packed);

// Points the button that ends a lesson at the first step that is left after it.
export function pointPastLesson(view, step, { progress }, page) {
  const [next] = stepsLeft(withRead(progress, step.key), page, step);
  linkTo(find(view, "read"), next ?? step.problems[0] ?? page.problems[0]);
}

export function showLesson(view, { html, simulations, values }) {
  view.innerHTML = html;
  if (!simulations.length) return;
  const simulate = simulation(find(view, "simulation"));
  const slider = find(view, "slider");
  const show = () => {
    const at = slider?.valueAsNumber ?? 0;
    simulate(simulations[at], FIRST_DRAWS);
    if (!slider) return;
    setTexts(view, { "slider-value": brief(values[at]) });
    setAttributes(slider, { "aria-valuetext": brief(values[at]) });
  };
  slider?.addEventListener("input", show);
  show();
}
