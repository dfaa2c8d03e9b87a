// The two charts of "Spend a test set". Sizes are in em, so that they grow in full screen.

import { line, scale, svg, ticks } from "./chart.js";

const LEAST_TRIES = 20; // the axis always has room for this many
const percentage = (value) => `${value.toFixed(1)}%`;

function canvas(host) {
  const chart = host.querySelector("svg");
  const em = parseFloat(getComputedStyle(chart).fontSize);
  return { chart, em, width: chart.clientWidth, height: chart.clientHeight };
}

const rangeOf = ({ risk, sd }, values) => [
  Math.min(risk - 3.5 * sd, ...values.map((value) => value - sd / 2)),
  Math.max(risk + 3 * sd, ...values.map((value) => value + sd / 2)),
];

const label = (x, y, name, text) => svg("text", { x, y, class: name }, text);

// The best score so far, as a staircase.
function bestSoFar(scores) {
  let best = scores[0];
  return scores.flatMap((score, index) => [
    [index + 1, best],
    [index + 1, (best = Math.min(best, score))],
  ]);
}

// Each try in turn, and beside them the student's guess and the fresh score, once there are any.
export function drawTries(host, settings, { scores, guess, fresh }) {
  const { chart, em, width, height } = canvas(host);
  if (!width) return;
  const [left, right, floor] = [2.8 * em, width - 7 * em, height - 1.8 * em];
  const range = rangeOf(settings, [...scores, fresh ?? settings.risk]);
  const most = Math.max(scores.length, LEAST_TRIES);
  const [x, y] = [scale([0, most + 1], [left, right]), scale(range, [floor, 2.2 * em])];
  const [best, aside] = [Math.min(...scores), right + 1.2 * em];
  const dot = (cx, score, size, name) =>
    svg("circle", { cx, cy: y(score), r: size * em, class: name });
  const across = (score, to, name) => svg("path", { d: `M${left} ${y(score)}H${to}`, class: name });
  const steps = [...bestSoFar(scores).map(([n, score]) => [x(n), y(score)]), [right, y(best)]];
  const shapes = [
    fresh === null
      ? label(0, em, "caption", "Error rate: lower is better")
      : label(0, em, "named amber", `Dashed: every idea's true error rate, ${settings.risk}%`),
    label(aside + 2 * em, height - 0.4 * em, "", "Fresh data"),
    label(0, height - 0.4 * em, "caption", "Try"),
    ...ticks(range, 7).flatMap((score) => [
      across(score, width, "grid"),
      label(0, y(score) + 0.35 * em, "caption", `${score}%`),
    ]),
    ...ticks([1, most], (right - left) / em / 4).map((n) => label(x(n), height - 0.4 * em, "", n)),
    svg("path", { d: `M${right} ${1.8 * em}V${floor}`, class: "axis" }),
    ...scores.map((score, index) => dot(x(index + 1), score, 0.32, "loser")),
    svg("path", { d: line(steps), class: "first" }),
    dot(x(scores.length), scores.at(-1), guess === null ? 0.5 : 0, "latest"),
    dot(x(scores.indexOf(best) + 1), best, 0.5, "winner"),
    label(right - em / 2, y(best) + 1.4 * em, "named blue before", `Best ${percentage(best)}`),
  ];
  if (fresh !== null) {
    shapes.push(
      across(settings.risk, width, "second"),
      dot(aside, fresh, 0.6, "fresh"),
      label(aside + em, y(fresh) + 0.35 * em, "named amber", percentage(fresh)),
    );
  }
  if (guess !== null) {
    // The guess's label keeps clear of the fresh score's.
    const apart = fresh === null ? Infinity : y(guess) - y(fresh);
    const at = Math.abs(apart) < 1.3 * em ? y(fresh) + (apart < 0 ? -1.3 : 1.3) * em : y(guess);
    shapes.push(
      dot(aside, guess, 0.45, "guess"),
      label(aside + em, at + 0.35 * em, "named", "Guess"),
    );
  }
  chart.replaceChildren(...shapes);
}

// The best scores and the fresh scores of all the reruns, with the formula's mean for each.
export function drawReruns(host, settings, { best, fresh, exact }, ownRun) {
  const { chart, em, width, height } = canvas(host);
  if (!width) return;
  const floor = height - 3.2 * em;
  const own = [Math.min(...ownRun.scores), ownRun.fresh];
  const range = rangeOf(settings, [...own, ...best.bars.keys(), ...fresh.bars.keys()]);
  const x = scale(range, [em, width - em]);
  const tallest = Math.max(settings.reruns / 9, ...best.bars.values(), ...fresh.bars.values());
  const y = scale([0, tallest], [floor, 3.4 * em]);
  const histogram = ({ bars }, name) => {
    const size = x(bars.binWidth) - x(0) - 1;
    const bar = ([at, count]) => `M${x(at) - size / 2} ${floor}V${y(count)}h${size}V${floor}z`;
    return svg("path", { d: [...bars].map(bar).join(""), class: name });
  };
  const rule = (score, name) => svg("path", { d: `M${x(score)} 0V${floor}`, class: name });
  const [from, to] = [x(exact), x(settings.risk)];
  const gap = (settings.risk - exact).toFixed(2);
  const yours = (score, name) => svg("circle", { cx: x(score), cy: floor, r: em / 2, class: name });
  chart.replaceChildren(
    svg("rect", { x: from, width: to - from, height: floor, class: "gap" }),
    histogram(fresh, "bars amber"),
    histogram(best, "bars"),
    svg("path", { d: `M0 ${floor}H${width}`, class: "axis" }),
    rule(exact, "first"),
    rule(settings.risk, "second"),
    label(from - em / 2, em, "named blue before", "Best score"),
    label(to + em / 2, em, "named amber", "Fresh score"),
    label((from + to) / 2, 2.5 * em, "named middle", `Luck: ${gap}`),
    ...ticks(range, width / em / 4).map((at) => label(x(at), floor + 1.5 * em, "", `${at}%`)),
    label(width / 2, height - 0.3 * em, "", "Error rate. The two dots are your own run."),
    yours(own[0], "winner"),
    yours(own[1], "fresh"),
  );
}
