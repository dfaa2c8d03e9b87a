// M equally good candidates: the optimism is τ·√(1 − ρ)·a_M, and a_M ≤ √(2 log M).

import { line, scale, svg, whenResized } from "./chart.js";
import { find, setAttributes, setTexts } from "../dom.js";
import { expectedMax } from "../maths/normal.js";
import { FIRST_DRAWS, simulation } from "./simulation.js";
import { grouped } from "../wording.js";

const RISK = 100;
const COUNTS = [
  ...[1, 2, 3, 4, 5, 6, 7, 8, 9],
  ...[1e1, 1e2, 1e3, 1e4, 1e5].flatMap((power) => [1, 1.5, 2, 3, 5, 7].map((m) => m * power)),
  1e6,
];
const DECADES = ["1", "10", "100", "10³", "10⁴", "10⁵", "10⁶"];
const LEVELS = [0, 1, 2, 3, 4, 5];

const bound = (count) => Math.sqrt(2 * Math.log(count));

function drawCurves(chart, chosen) {
  const [left, right] = [26, chart.clientWidth - 14];
  if (right < left) return;
  const across = scale([0, DECADES.length - 1], [left, right]);
  const x = (count) => across(Math.log10(count));
  const y = scale([0, 5.5], [226, 6]);
  find(chart, "ticks").replaceChildren(
    ...DECADES.map((text, decade) => svg("text", { x: across(decade), y: y(0) + 18 }, text)),
    ...LEVELS.map((level) => svg("text", { x: left - 14, y: y(level) + 4 }, level)),
    ...LEVELS.map((level) => svg("path", { d: `M${left} ${y(level)}H${right}`, class: "grid" })),
  );
  for (const [name, curve] of Object.entries({ maximum: expectedMax, bound })) {
    const points = COUNTS.map((count) => [x(count), y(curve(count))]);
    setAttributes(find(chart, `${name}-curve`), { d: line(points) });
    setAttributes(find(chart, `${name}-dot`), { cx: x(chosen), cy: y(curve(chosen)) });
  }
}

export function explorer(view) {
  const sliders = find(view, "sliders").elements;
  const chart = find(view, "curves");
  const simulate = simulation(find(view, "simulation"));
  const chosen = () => COUNTS[sliders.count.valueAsNumber];
  const show = () => {
    const [count, sd, rho] = [chosen(), sliders.sd.valueAsNumber, sliders.rho.valueAsNumber];
    const maximum = expectedMax(count);
    const optimism = sd * Math.sqrt(1 - rho) * maximum;
    setAttributes(sliders.count, { "aria-valuetext": grouped(count) });
    setTexts(view, {
      "count-value": grouped(count),
      "sd-value": sd,
      "rho-value": rho.toFixed(2),
      optimism: optimism.toFixed(3),
      maximum: maximum.toFixed(4),
      bound: bound(count).toFixed(4),
      ratio: count > 1 ? (maximum / bound(count)).toFixed(2) : "–",
    });
    drawCurves(chart, count);
    const model = { risks: [RISK], count, sd: [sd], rho };
    simulate({ model, exact: { score: RISK - optimism, risk: RISK } }, FIRST_DRAWS);
  };
  Object.assign(sliders.count, { max: COUNTS.length - 1, value: COUNTS.indexOf(10) });
  find(view, "sliders").addEventListener("input", show);
  whenResized(chart, () => drawCurves(chart, chosen()));
  show();
}
