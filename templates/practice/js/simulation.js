// "See the curse": draw test sets, and watch the winner's score pile up below its true risk.

import { scale, svg, ticks, whenResized } from "./chart.js";
import { copyOf, find, findAll, setAttributes, setTexts } from "./dom.js";
import { Pile } from "./pile.js";
import { brief, grouped, signed } from "./wording.js";

const DOTS_Y = 32;
const TOP = 84;
const FLOOR = 226;
const FRAMES = 60;

function barsPath({ bars, frame }, x) {
  const width = frame.binWidth ? Math.max(x(frame.binWidth) - x(0) - 1, 1) : 14;
  const y = scale([0, Math.max(8, ...bars.values())], [FLOOR, TOP]);
  const bar = ([centre, count]) =>
    `M${x(centre) - width / 2} ${FLOOR}V${y(count)}h${width}V${FLOOR}z`;
  return [...bars].map(bar).join("");
}

function dots(latest, x) {
  if (!latest) return [];
  const dot = ({ score }, r, name) => svg("circle", { cx: x(score), cy: DOTS_Y, r, class: name });
  return [
    ...latest.candidates.map((each) => dot(each, 4, "loser")),
    dot(latest.winner, 6, "winner"),
  ];
}

function drawChart(chart, pile) {
  const { frame, exact } = pile;
  const width = chart.clientWidth;
  if (!width) return;
  const range = [frame.low, frame.high];
  const x = scale(range, [0, width]);
  const labels = ticks(range, width / 44)
    .filter((value) => x(value) > 16 && x(value) < width - 16)
    .map((value) => svg("text", { x: x(value), y: FLOOR + 18 }, brief(value, 10)));
  find(chart, "ticks").replaceChildren(...labels);
  find(chart, "dots").replaceChildren(...dots(pile.latest, x));
  setAttributes(find(chart, "bars"), { d: barsPath(pile, x) });
  setAttributes(find(chart, "gap"), {
    x: x(exact.score),
    width: Math.max(x(exact.risk) - x(exact.score), 0),
  });
  for (const name of ["score", "risk"]) {
    setAttributes(find(chart, `${name}-rule`), { transform: `translate(${x(exact[name])})` });
  }
}

// Enough places to show the optimism to three digits.
function figures({ score, risk }, exact) {
  const size = exact.risk - exact.score;
  const places = size > 1e-9 ? Math.max(2 - Math.floor(Math.log10(size)), 2) : 2;
  return [score, risk, risk - score].map((value) =>
    Number.isNaN(value) ? "–" : signed(value.toFixed(places)),
  );
}

function fillTable(view, { exact, means, count }) {
  for (const [column, values] of Object.entries({ exact, simulated: means })) {
    const texts = figures(values, exact);
    findAll(view, column).forEach((cell, row) => (cell.textContent = texts[row]));
  }
  setTexts(view, { count: grouped(count) });
}

function summary({ exact, means, count }) {
  const [score, risk, optimism] = figures(means, exact);
  return `After ${grouped(count)}: the winner scored ${score} on average, with true risk ${risk}. Optimism ${optimism}.`;
}

// Fills `host`, and returns the function that starts again with a model and its exact means.
export function simulation(host) {
  const view = copyOf("simulation");
  const chart = find(view, "chart");
  let pile;
  const show = () => {
    drawChart(chart, pile);
    fillTable(view, pile);
  };
  const pour = async (times) => {
    const mine = pile;
    const frames = matchMedia("(prefers-reduced-motion: reduce)").matches ? 1 : FRAMES;
    for (let left = times; left > 0 && mine === pile;) {
      const batch = Math.min(Math.ceil(times / frames), left);
      pile.draw(batch);
      left -= batch;
      show();
      await new Promise(requestAnimationFrame);
    }
    if (mine === pile) setTexts(view, { summary: summary(pile) });
  };
  const start = (model, exact, times = 0) => {
    pile = new Pile(model, exact);
    pile.draw(times);
    show();
  };
  for (const button of findAll(view, "draw")) {
    button.addEventListener("click", () => pour(Number(button.value)));
  }
  find(view, "clear").addEventListener("click", () => start(pile.model, pile.exact));
  host.replaceChildren(view);
  whenResized(chart, () => drawChart(chart, pile));
  return start;
}
