// The winners' scores of many test sets, as running means and a histogram.

import { drawTestSet } from "./sample.js";

const BINS = 48;
const PILOT = 200;

// Discrete scores get a bar each, over their whole range.
function discreteFrame({ risks, errors }) {
  const [low, high] = [Math.min(...risks) + errors[0], Math.max(...risks) + errors.at(-1)];
  const margin = (high - low) / 12 || 1;
  return { low: low - margin, high: high + margin, binWidth: 0 };
}

// A pilot run finds where the winner's score falls. The true risk has to be in view too.
function normalFrame(model, exact, random) {
  const scores = Array.from({ length: PILOT }, () => drawTestSet(model, random).winner.score);
  const variance = scores.reduce((sum, score) => sum + (score - exact.score) ** 2, 0) / PILOT;
  const spread = Math.sqrt(variance) || 1;
  const low = exact.score - 4 * spread;
  const high = Math.max(exact.score + 4 * spread, exact.risk + 1.5 * spread);
  return { low, high, binWidth: Math.min((high - low) / BINS, spread / 3) };
}

export class Pile {
  count = 0;
  bars = new Map(); // by the score at the bar's centre
  latest = null;
  #totals = { score: 0, risk: 0 };

  constructor(model, exact, random = Math.random) {
    Object.assign(this, { model, exact, random });
    this.frame = model.sd ? normalFrame(model, exact, random) : discreteFrame(model);
  }

  draw(times) {
    const { binWidth } = this.frame;
    for (let drawn = 0; drawn < times; drawn++) {
      this.latest = drawTestSet(this.model, this.random);
      const { score, risk } = this.latest.winner;
      const centre = binWidth ? Math.round(score / binWidth) * binWidth : Number(score.toFixed(9));
      this.bars.set(centre, (this.bars.get(centre) ?? 0) + 1);
      this.#totals.score += score;
      this.#totals.risk += risk;
      this.count += 1;
    }
  }

  get means() {
    return { score: this.#totals.score / this.count, risk: this.#totals.risk / this.count };
  }
}
