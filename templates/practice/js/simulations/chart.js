// What the charts share. They are drawn at their size on screen, so labels stay legible on a phone.

import { setAttributes } from "../dom.js";

export function svg(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  element.textContent = text;
  return setAttributes(element, attributes);
}

export const scale =
  ([low, high], [from, to]) =>
  (value) =>
    from + ((value - low) / (high - low)) * (to - from);

// The least of 1, 2, 5, 10, … times a power of ten that is at least `size`.
function roundStep(size) {
  const power = 10 ** Math.floor(Math.log10(size));
  return power * [1, 2, 5, 10].find((factor) => factor * power >= size * (1 - 1e-9));
}

export function ticks([low, high], most) {
  const step = roundStep((high - low) / most);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

export const line = (points) =>
  `M${points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;

export function whenResized(chart, draw) {
  new ResizeObserver(() => chart.isConnected && draw()).observe(chart.parentElement);
}

// Calls `step` with batches that add up to `total`, a frame apart, until it returns false.
export async function inBatches(total, frames, step) {
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const size = still ? total : Math.ceil(total / frames);
  for (let left = total; left > 0; left -= size) {
    if (step(Math.min(size, left)) === false) return false;
    await new Promise(requestAnimationFrame);
  }
  return true;
}
