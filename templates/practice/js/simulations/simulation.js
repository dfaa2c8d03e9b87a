// "See the curse": draws test sets, and charts the winners' scores beside their true risk.
//
// A simulation is { model, exact, scale }. The model's lowest score always wins, and `scale` says
// how the problem shows a score (simulation.py). Below, `shown` turns the model's score into that.

import { inBatches, scale, svg, ticks, whenResized } from "./chart.js";
import { copyOf, find, findAll, onPress, setAttributes, setTexts, showOnly } from "../dom.js";
import { Winners } from "./winners.js";
import { brief, grouped, signed } from "../wording.js";

export const FIRST_DRAWS = 500;
const DOTS_Y = 32;
const TOP = 84;
const FLOOR = 226;
const FRAMES = 60;
const MARGIN = 12;

function barsPath(bars, x) {
  const width = bars.binWidth ? Math.max(Math.abs(x(bars.binWidth) - x(0)) - 1, 1) : 14;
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

function drawChart(chart, winners, shown) {
  const width = chart.clientWidth;
  if (!width) return;
  const [low, high] = [shown(winners.low), shown(winners.high)].sort((a, b) => a - b);
  const range = low < high ? [low, high] : [low - 1, high + 1];
  const across = scale(range, [MARGIN, width - MARGIN]);
  const x = (score) => across(shown(score));
  const labels = ticks(range, width / 50).map((value) =>
    svg("text", { x: across(value), y: FLOOR + 18 }, brief(value, 10)),
  );
  find(chart, "ticks").replaceChildren(...labels);
  find(chart, "dots").replaceChildren(...dots(winners.latest, x));
  setAttributes(find(chart, "bars"), { d: barsPath(winners.bars, x) });
  const ends = [x(winners.exact.score), x(winners.exact.risk)];
  setAttributes(find(chart, "gap"), { x: Math.min(...ends), width: Math.abs(ends[1] - ends[0]) });
  for (const name of ["score", "risk"]) {
    setAttributes(find(chart, `${name}-rule`), {
      transform: `translate(${x(winners.exact[name])})`,
    });
  }
}

// The table's texts by column, with enough places to show three digits of the optimism.
function columns({ exact, tallies }, shown) {
  const size = exact.risk - exact.score;
  const places = size > 1e-9 ? Math.max(2 - Math.floor(Math.log10(size)), 2) : 2;
  const text = (value) => (Number.isNaN(value) ? "–" : signed(value.toFixed(places)));
  const { score, risk, optimism } = tallies;
  return {
    exact: [shown(exact.score), shown(exact.risk), size].map(text),
    simulated: [shown(score.mean), shown(risk.mean), optimism.mean].map(text),
    error: [score, risk, optimism].map(({ error }) => (error >= 0 ? `± ${text(error)}` : "")),
  };
}

function fillTable(view, winners, shown) {
  for (const [column, texts] of Object.entries(columns(winners, shown))) {
    findAll(view, column).forEach((cell, row) => (cell.textContent = texts[row]));
  }
  const [drawn, all] = [winners.latest?.candidates.length, winners.model.count];
  setTexts(view, {
    count: grouped(winners.tallies.score.count),
    sampled: drawn < all ? `: the winner, and ${drawn - 1} others of ${grouped(all)}` : "",
  });
}

function summary(winners, shown) {
  const { simulated, error } = columns(winners, shown);
  const count = grouped(winners.tallies.score.count);
  return `After ${count}: the winner scored ${simulated[0]} on average, and its true value was ${simulated[1]}. Optimism ${simulated[2]} ${error[2]}.`;
}

// Puts the chart and its buttons in `host`. Returns a function that starts a simulation in them.
export function simulation(host) {
  const view = copyOf("simulation");
  const chart = find(view, "chart");
  let winners, shown, current;
  const show = () => {
    drawChart(chart, winners, shown);
    fillTable(view, winners, shown);
  };
  const start = (wanted, times = 0) => {
    const { model, exact, scale: { name, top } = { name: "lowest" } } = (current = wanted);
    shown = name === "lowest" ? (score) => score : (score) => top - score;
    showOnly(view, "scale", name);
    winners = new Winners(model, exact);
    winners.draw(times);
    show();
  };
  onPress(view, {
    clear: () => start(current),
    async draw({ value }) {
      const started = winners;
      const finished = await inBatches(Number(value), FRAMES, (batch) => {
        if (started !== winners) return false;
        winners.draw(batch);
        show();
      });
      if (finished) setTexts(view, { summary: summary(winners, shown) });
    },
  });
  host.replaceChildren(view);
  whenResized(chart, () => drawChart(chart, winners, shown));
  return start;
}
