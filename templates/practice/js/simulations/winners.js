// The winners of many test sets, as running means and a histogram.

import { drawTestSet } from "./test-set.js";

const BINS = 60;

// The mean of some values, and its standard error.
export class Tally {
  count = 0;
  #mean = 0;
  #squares = 0; // about the mean, by Welford's method

  add(value) {
    const step = value - this.#mean;
    this.count += 1;
    this.#mean += step / this.count;
    this.#squares += step * (value - this.#mean);
  }

  get mean() {
    return this.count ? this.#mean : NaN;
  }

  get error() {
    return this.count > 1 ? Math.sqrt(this.#squares / (this.count - 1) / this.count) : NaN;
  }
}

// Counts by the value at each bar's centre. With no width, each value has a bar of its own.
export class Histogram extends Map {
  constructor(binWidth) {
    super();
    this.binWidth = binWidth;
  }

  add(value) {
    const { binWidth } = this;
    const centre = binWidth ? Math.round(value / binWidth) * binWidth : Number(value.toFixed(9));
    this.set(centre, (this.get(centre) ?? 0) + 1);
  }
}

// The scores that the chart starts by covering.
function likelyRange({ risks, errors, sd }, exact) {
  const [below, above] = sd ? [-3, 3].map((z) => z * Math.max(...sd)) : [errors[0], errors.at(-1)];
  const least = sd ? exact.score : Math.min(...risks);
  return [least + below, Math.max(...risks) + above];
}

export class Pile {
  latest = null;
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
