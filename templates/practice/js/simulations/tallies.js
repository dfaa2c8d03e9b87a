// Running summaries of simulated values.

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
