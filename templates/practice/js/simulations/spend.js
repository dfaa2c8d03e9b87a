// "Spend a test set": tune a model on one test set, predict its fresh score, and see what happens.
//
// No idea changes the model's true risk, so each try is that risk plus an independent normal error.

import { inBatches, whenResized } from "./chart.js";
import { find, findAll, onPress, setShown, setTexts, showOnly } from "../dom.js";
import { expectedMax } from "../maths/normal.js";
import { Histogram, Tally } from "./tallies.js";
import { normal } from "./test-set.js";
import { drawReruns, drawTries } from "./spend-charts.js";
import { grouped } from "../wording.js";

const FRAMES = 90;
const BIN_WIDTH = 0.25;

class SpendView {
  constructor(view) {
    this.view = view;
    this.settings = JSON.parse(find(view, "spend-settings").textContent);
    [this.guess, this.count] = [find(view, "guess"), find(view, "rerun-count")];
    this.restart();
  }

  // A score, to the one decimal place that is shown, so that the figures on screen add up.
  #testScore() {
    const { risk, sd } = this.settings;
    return Number((risk + sd * normal(Math.random())).toFixed(1));
  }

  restart() {
    const scores = [this.settings.first];
    Object.assign(this, { stage: "tune", scores, fresh: null, reruns: null });
    this.show();
  }

  tryIdeas(count) {
    const room = Math.min(count, this.settings.most - this.scores.length);
    this.scores.push(...Array.from({ length: room }, () => this.#testScore()));
    this.show();
  }

  enter(stage) {
    this.stage = stage;
    if (stage === "predict") this.guess.value = Math.min(...this.scores);
    if (stage === "reveal") this.fresh = this.#testScore();
    if (stage === "rerun") this.count.value = this.scores.length;
    if (stage === "rerun") this.rerun();
    this.show();
    this.view.querySelector("[data-is=stage]:not([hidden]) h3").focus({ preventScroll: true });
  }

  async rerun() {
    const { risk, sd, reruns } = this.settings;
    const count = this.count.valueAsNumber;
    const summary = () => ({ tally: new Tally(), bars: new Histogram(BIN_WIDTH) });
    const thisRun = {
      count,
      best: summary(),
      fresh: summary(),
      exact: risk - sd * expectedMax(count),
    };
    const add = ({ tally, bars }, uniform) => {
      for (const each of [tally, bars]) each.add(risk + sd * normal(uniform));
    };
    this.reruns = thisRun;
    this.view.ariaBusy = true;
    await inBatches(reruns, FRAMES, (batch) => {
      if (thisRun !== this.reruns) return false;
      for (let run = 0; run < batch; run++) {
        add(thisRun.best, Math.min(...Array.from({ length: count }, () => Math.random())));
        add(thisRun.fresh, Math.random());
      }
      this.show();
    });
    if ([thisRun, null].includes(this.reruns)) this.view.ariaBusy = false;
  }

  show() {
    const { view, stage, scores, settings } = this;
    showOnly(view, "stage", stage);
    for (const each of findAll(view, "stage-name")) {
      each.setAttribute("aria-current", each.dataset.name === stage);
    }
    setShown(view, { "tries-chart": stage !== "rerun", "reruns-chart": stage === "rerun" });
    this.#showTries();
    if (stage === "reveal") this.#showFresh();
    if (stage === "rerun") this.#showReruns();
    const guess = stage === "tune" ? null : this.guess.valueAsNumber;
    const ownRun = { scores, guess, fresh: this.fresh };
    if (stage === "rerun") drawReruns(find(view, "reruns-chart"), settings, this.reruns, ownRun);
    else drawTries(find(view, "tries-chart"), settings, ownRun);
  }

  #showTries() {
    const { view, scores, settings } = this;
    const [best, latest, tries] = [Math.min(...scores), scores.at(-1), scores.length];
    const record = scores.indexOf(best) === tries - 1;
    setTexts(view, {
      tries,
      idea: settings.ideas[(tries + settings.ideas.length - 2) % settings.ideas.length],
      first: scores[0].toFixed(1),
      latest: latest.toFixed(1),
      lowest: best.toFixed(1),
      "guess-value": this.guess.valueAsNumber.toFixed(1),
    });
    showOnly(view, "try", tries === 1 ? "first" : record ? "record" : "worse");
    find(view, "to-predict").disabled = tries < settings.fewest;
    for (const button of findAll(view, "try-ideas")) button.disabled = tries >= settings.most;
  }

  #showFresh() {
    const best = Math.min(...this.scores);
    setTexts(this.view, {
      fresh: this.fresh.toFixed(1),
      change: Math.abs(this.fresh - best).toFixed(1),
    });
    showOnly(this.view, "fresh-verdict", this.fresh > best ? "worse" : "lucky");
  }

  #showReruns() {
    const { count, best, fresh, exact } = this.reruns;
    const estimate = ({ tally }) =>
      tally.count > 1 ? `${tally.mean.toFixed(2)} ± ${tally.error.toFixed(2)}` : "–";
    setTexts(this.view, {
      "rerun-tries": count,
      "reruns-done": grouped(best.tally.count),
      "best-mean": estimate(best),
      "fresh-mean": estimate(fresh),
      luck: expectedMax(count).toFixed(3),
      formula: exact.toFixed(2),
    });
  }
}

export function spend(view) {
  const game = new SpendView(view);
  onPress(view, {
    "try-ideas": ({ value }) => game.tryIdeas(Number(value)),
    "to-predict": () => game.enter("predict"),
    "to-reveal": () => game.enter("reveal"),
    "to-rerun": () => game.enter("rerun"),
    restart() {
      game.restart();
      game.enter("tune");
    },
    "full-screen": () =>
      document.fullscreenElement ? document.exitFullscreen() : view.requestFullscreen(),
    read: () => document.fullscreenElement && document.exitFullscreen(),
  });
  setShown(view, { "full-screen": document.fullscreenEnabled });
  game.guess.addEventListener("input", () => game.show());
  game.count.addEventListener("input", () => game.rerun());
  whenResized(find(view, "tries-chart"), () => game.show());
}
