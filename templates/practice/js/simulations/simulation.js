// "See the curse": draw test sets, and watch the winner's score pile up beside its true risk.
//
// A simulation is { model, exact, scale }. The model's lowest score always wins, and `scale` says how
// the problem shows a score (simulation.py).

import { inBatches, scale, svg, ticks, whenResized } from "./chart.js";
import { copyOf, find, findAll, onPress, setAttributes, setTexts, showOnly } from "../dom.js";
import { Pile } from "./winners.js";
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

function drawChart(chart, pile, shown) {
  const width = chart.clientWidth;
  if (!width) return;
  const [low, high] = [shown(pile.low), shown(pile.high)].sort((a, b) => a - b);
  const range = low < high ? [low, high] : [low - 1, high + 1];
  const across = scale(range, [MARGIN, width - MARGIN]);
  const x = (score) => across(shown(score));
  const labels = ticks(range, width / 50).map((value) =>
    svg("text", { x: across(value), y: FLOOR + 18 }, brief(value, 10)),
  );
  find(chart, "ticks").replaceChildren(...labels);
  find(chart, "dots").replaceChildren(...dots(pile.latest, x));
  setAttributes(find(chart, "bars"), { d: barsPath(pile.bars, x) });
  const ends = [x(pile.exact.score), x(pile.exact.risk)];
  setAttributes(find(chart, "gap"), { x: Math.min(...ends), width: Math.abs(ends[1] - ends[0]) });
  for (const name of ["score", "risk"]) {
    setAttributes(find(chart, `${name}-rule`), { transform: `translate(${x(pile.exact[name])})` });
  }
}

// Each column's three rows, to enough places to show the optimism to three digits.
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

function fillTable(view, pile, shown) {
  for (const [column, texts] of Object.entries(columns(pile, shown))) {
    findAll(view, column).forEach((cell, row) => (cell.textContent = texts[row]));
  }
  const [drawn, all] = [pile.latest?.candidates.length, pile.model.count];
  setTexts(view, {
    count: grouped(pile.tallies.score.count),
    sampled: drawn < all ? `: the winner, and ${drawn - 1} others of ${grouped(all)}` : "",
  });
}

function summary(pile, shown) {
  const { simulated, error } = columns(pile, shown);
  const count = grouped(pile.tallies.score.count);
  return `After ${count}: the winner scored ${simulated[0]} on average, and its true value was ${simulated[1]}. Optimism ${simulated[2]} ${error[2]}.`;
}

// Fills `host`, and returns the function that starts it again with a simulation.
export function simulation(host) {
  const view = copyOf("simulation");
  const chart = find(view, "chart");
  let pile, shown, current;
  const show = () => {
    drawChart(chart, pile, shown);
    fillTable(view, pile, shown);
  };
  const start = (wanted, times = 0) => {
    const { model, exact, scale: { name, top } = { name: "lowest" } } = (current = wanted);
    shown = name === "lowest" ? (score) => score : (score) => top - score;
    showOnly(view, "scale", name);
    pile = new Pile(model, exact);
    pile.draw(times);
    show();
  };
  onPress(view, {
    clear: () => start(current),
    async draw({ value }) {
      const mine = pile;
      const finished = await inBatches(Number(value), FRAMES, (batch) => {
        if (mine !== pile) return false;
        pile.draw(batch);
        show();
      });
      if (finished) setTexts(view, { summary: summary(pile, shown) });
    },
  });
  host.replaceChildren(view);
  whenResized(chart, () => drawChart(chart, pile, shown));
  return start;
}
