// The winners of many test sets, as running means and a histogram.

import { Histogram, Tally } from "./tallies.js";
import { drawTestSet } from "./test-set.js";

const BINS = 60;

// The range of scores that the chart covers at first.
function likelyRange({ risks, errors, sd }, exact) {
  const [below, above] = sd ? [-3, 3].map((z) => z * Math.max(...sd)) : [errors[0], errors.at(-1)];
  const least = sd ? exact.score : Math.min(...risks);
  return [least + below, Math.max(...risks) + above];
}

export class Winners {
  latest = null; // the last test set drawn
  tallies = { score: new Tally(), risk: new Tally(), optimism: new Tally() };

  constructor(model, exact) {
    Object.assign(this, { model, exact });
    [this.low, this.high] = likelyRange(model, exact);
    this.bars = new Histogram(model.sd ? (this.high - this.low) / BINS : 0);
  }

  draw(times) {
    for (let drawn = 0; drawn < times; drawn++) {
      this.latest = drawTestSet(this.model, Math.random);
      const { score, risk } = this.latest.winner;
      this.bars.add(score);
      this.tallies.score.add(score);
      this.tallies.risk.add(risk);
      this.tallies.optimism.add(risk - score);
    }
    // The range grows to hold every bar and every dot.
    const shown = [...this.bars.keys(), ...(this.latest?.candidates ?? []).map((c) => c.score)];
    [this.low, this.high] = [Math.min(this.low, ...shown), Math.max(this.high, ...shown)];
  }
}
