// A mock exam's three screens: setting it, sitting it, and its feedback.

import { poolOf } from "./unpacking.js";
import { allowScrolling, copyOf, find, findAll, onPress, setShown, setTexts } from "../dom.js";
import {
  currentMock,
  mockResults,
  problemOf,
  pickEvenly,
  withMock,
  withMockAnswer,
  withMockHandedIn,
  withMockStarted,
} from "../progress/mock-exam.js";
import { PartForm } from "./part-form.js";
import { isDone } from "../progress/path.js";
import { showVariant } from "./problem.js";
import { brief, percent } from "../wording.js";
import { setUpWrittenForm } from "./written-form.js";

const outOf = (earned, most) =>
  [earned, most].map((points) => brief(Number(points.toFixed(2)))).join(" / ");

export class MockView {
  // `redraw` opens this view again.
  constructor(view, session, page, redraw) {
    Object.assign(this, { view, session, page, redraw });
    const change = (progress, reason) => {
      session.update(progress, reason);
      redraw();
    };
    const turnTo = (at) => change(withMock(session.progress, { at }), "moving");
    onPress(view, {
      "mock-start": () => change(this.#started()),
      "mock-item": (button) => turnTo(Number(button.value)),
      "mock-next": () => turnTo(this.mock.at + 1),
      "mock-hand-in": () => this.#askToHandIn(true),
      "mock-go-back": () => this.#askToHandIn(false),
      "mock-confirm": () => this.#handIn(),
      "mock-again": () => this.#showStage("setting"),
    });
    setInterval(() => this.#tick(), 1000);
  }

  get mock() {
    return currentMock(this.session.progress, this.page);
  }

  // Unpacks the current exam's variants, and hands it in if its time has run out.
  async load() {
    const items = this.mock?.items ?? [];
    const pools = await Promise.all(items.map((item) => poolOf(problemOf(this.page, item))));
    const variants = items.map(({ variantIndex }, at) => pools[at][variantIndex]);
    if (this.#secondsLeft() <= 0) this.#markAll(variants);
    return variants;
  }

  show(variants) {
    const { view, mock } = this;
    this.variants = variants;
    this.#showStage(mock ? (mock.handedIn ? "marked" : "sitting") : "setting");
    if (!mock) return;
    const results = mock.handedIn && mockResults(mock, variants, this.page.rules);
    this.#showItems(results);
    this.#showVariant(variants[mock.at], results[mock.at]);
    setShown(view, { "mock-next": mock.at + 1 < variants.length, clock: mock.deadline });
    this.#tick();
    if (!results) return;
    const earned = results.reduce((sum, each) => sum + each.earned, 0);
    const most = mock.items.reduce((sum, each) => sum + each.points, 0);
    setTexts(view, {
      total: outOf(earned, most),
      "total-share": percent((100 * earned) / (most || 1)),
    });
  }

  #showStage(stage) {
    const paper = stage !== "setting";
    this.view.dataset.stage = stage;
    setShown(this.view, {
      setting: !paper,
      paper,
      sitting: stage === "sitting",
      marked: stage === "marked",
      asking: false,
    });
    // The button that was pressed may be one of those now hidden.
    if (!this.view.hidden) this.view.querySelector("h2").focus();
  }

  // The problems for a new mock exam: the real exam's, or else some of the kind that was chosen.
  #chosenProblems() {
    const { view, page, session } = this;
    if (page.exam) return page.exam.map(([at, points]) => ({ problem: page.problems[at], points }));
    const { value, dataset } = find(view, "mock-from").selectedOptions[0];
    const taught = page.problems.filter(({ lesson }) => lesson);
    const reached = taught.filter(({ lesson }) => isDone(session.progress, lesson));
    const inTopic = page.problems.filter(({ topic }) => topic === dataset.topic);
    const lists = [...(value === "reached" ? [reached, taught] : [inTopic]), page.problems];
    const candidates = lists.find(({ length }) => length);
    return pickEvenly(candidates, Number(find(view, "mock-size").value));
  }

  #started() {
    const minutes = Number(find(this.view, "mock-minutes").value);
    return withMockStarted(this.session.progress, this.#chosenProblems(), minutes);
  }

  #blankCount(at) {
    const { typed } = this.mock.items[at];
    return this.variants[at].parts.filter((_, index) => !typed[index]).length;
  }

  #showItems(results) {
    const tabs = this.mock.items.map(({ points }, at) => {
      const parts = this.variants[at].parts.length;
      const tab = copyOf(results ? "mock-marked-item" : "mock-item", {
        number: at + 1,
        tally: results
          ? outOf(results[at].earned, points)
          : outOf(parts - this.#blankCount(at), parts),
      });
      tab.setAttribute("aria-current", at === this.mock.at);
      return Object.assign(tab, { value: at });
    });
    find(this.view, "mock-items").replaceChildren(...tabs);
  }

  #showVariant(variant, result) {
    const { session, mock } = this;
    const host = find(this.view, "mock-problem");
    const keep = (...answer) => {
      session.update(withMockAnswer(session.progress, mock.at, ...answer), "typing");
      if (!result) this.#showItems(null);
    };
    showVariant(host, variant);
    findAll(host, "written").forEach((form, index) => {
      setUpWrittenForm(form, mock.items[mock.at].written[index], (kept) =>
        keep("written", index, kept),
      );
      form.querySelector("textarea").readOnly = Boolean(result);
    });
    const help = ".part .hint, .outcome, .onward, .spoiler, [data-is=new-numbers], .first-try";
    for (const each of host.querySelectorAll(result ? help : `${help}, .panel`)) each.remove();
    findAll(host, "part").forEach((element, index) => {
      const form = new PartForm(element, variant.parts[index], {
        text: mock.items[mock.at].typed[index] ?? "",
        verdicts: this.page.verdicts,
        check() {},
        edit: (text) => keep("typed", index, text),
      });
      find(element, "check").hidden = true;
      if (!result) return;
      const [mark, worth] = [result.marks[index], result.worth[index]];
      form.show(mark, `Points: ${outOf(mark.credit * worth, worth)}.`);
      for (const input of form.inputs) input.disabled = true;
      const answer = copyOf("right-answer");
      find(answer, "answer").innerHTML = host.querySelector(".answers").children[index].innerHTML;
      element.querySelector(".verdict").append(answer);
    });
    for (const panel of findAll(host, "reveal")) panel.open = !find(panel, "simulation");
    allowScrolling(host);
  }

  #askToHandIn(asking) {
    const blanks = this.variants.reduce((sum, _, at) => sum + this.#blankCount(at), 0);
    setTexts(this.view, { blanks });
    setShown(this.view, { asking });
    find(this.view, asking ? "mock-go-back" : "mock-hand-in").focus();
  }

  #markAll(variants) {
    this.session.update(withMockHandedIn(this.session.progress, this.page, variants));
  }

  #handIn() {
    this.#markAll(this.variants);
    this.redraw();
  }

  #secondsLeft() {
    const { deadline, handedIn } = this.mock ?? {};
    return deadline && !handedIn ? Math.ceil((deadline - Date.now()) / 1000) : Infinity;
  }

  #tick() {
    const left = this.#secondsLeft();
    if (left === Infinity || this.view.hidden) return;
    if (left <= 0) return this.redraw();
    const seconds = String(left % 60).padStart(2, "0");
    setTexts(this.view, { "time-left": `${Math.floor(left / 60)}:${seconds}` });
  }
}
