// One part's form: the live echo, the symbol keys, and the verdict.

import { copyOf, find, findAll, setTexts } from "./dom.js";
import { toFloat } from "./exact.js";
import { readNumber } from "./typed.js";
import { brief, capitalized } from "./wording.js";

const shown = ({ value }) => brief(toFloat(value), 10);

function echo(text, part) {
  if (!text) return "";
  const { readings, reason } = readNumber(text, part);
  if (reason) return `Not read yet: ${reason}`;
  return `Read as ${readings.map(shown).join(" or ")}`;
}

function remark(mark, part) {
  if (mark.verdict === "unreadable") return `${capitalized(mark.reason)}.`;
  if (mark.verdict === "blank") return part.choices ? "Choose first." : "Type an answer first.";
  return [
    mark.mistake && `${mark.mistake}.`,
    mark.credit > 0 && mark.credit < 1 && `Earns ${Math.round(mark.credit * 100)}%.`,
    mark.verdict === "wrong" && "Have another go.",
  ]
    .filter(Boolean)
    .join(" ");
}

export class PartForm {
  #showing = null;

  // `check` is called with the answer when the student submits it.
  constructor(form, part, { typed, verdicts, check }) {
    Object.assign(this, { form, part, verdicts, inputs: [...form.querySelectorAll("input")] });
    // Enter clicks this button too. A sandboxed frame, as in an LMS's preview, fires no `submit`.
    find(form, "check").addEventListener("click", (event) => {
      event.preventDefault();
      this.#showing = null;
      check(this.answer);
    });
    form.addEventListener("input", () => this.#edited());
    if (part.choices) {
      for (const input of this.inputs) input.checked = typed.includes(input.value);
    } else {
      this.inputs[0].value = typed;
      this.#addKeys(this.inputs[0]);
    }
    this.#edited();
  }

  get answer() {
    return this.part.choices
      ? new FormData(this.form).getAll("answer").join("")
      : this.inputs[0].value.trim();
  }

  // A verdict is shown once, so that a screen reader repeats only what has changed.
  show(mark) {
    const state = `${mark.verdict} ${mark.mistake}`;
    if (state === this.#showing) return;
    const view = copyOf("verdict");
    setTexts(view, {
      title: this.verdicts[mark.verdict],
      remark: remark(mark, this.part),
      context: `Part ${find(this.form, "letter").textContent}${mark.value ? `, read as ${shown(mark)}` : ""}:`,
    });
    find(view, "feedback").innerHTML = mark.feedback;
    find(this.form, "result").replaceChildren(view);
    this.form.dataset.verdict = mark.verdict;
    this.#showing = state;
  }

  #edited() {
    if (!this.part.choices) setTexts(this.form, { echo: echo(this.answer, this.part) });
    find(this.form, "result").replaceChildren();
    delete this.form.dataset.verdict;
    this.#showing = null;
  }

  // The keys stay until another box is entered: hiding them on blur would move what is being tapped.
  #addKeys(input) {
    input.addEventListener("focus", () => {
      document.querySelector(".typing")?.classList.remove("typing");
      this.form.classList.add("typing");
    });
    for (const key of findAll(this.form, "key")) {
      key.addEventListener("mousedown", (event) => event.preventDefault());
      key.addEventListener("click", () => {
        input.setRangeText(key.value, input.selectionStart, input.selectionEnd, "end");
        input.focus();
        this.#edited();
      });
    }
  }
}
