// One part's form: its box or choices, how the answer is read, the symbol keys and the verdict.

import { copyOf, find, findAll, setTexts } from "../dom.js";
import { toFloat } from "../maths/exact.js";
import { readNumber } from "../typed/readings.js";
import { brief, capitalized } from "../wording.js";

const valueText = ({ value }) => brief(toFloat(value), 10);

function echo(text, part) {
  if (!text) return "";
  const { readings, reason } = readNumber(text, part);
  if (reason) return `Not read yet: ${reason}`;
  return `Read as ${readings.map(valueText).join(" or ")}`;
}

// The sentence after a verdict in practice. `counts` says whether this try is the one scored.
export function remark(mark, part, counts) {
  if (mark.verdict === "blank") return part.choices ? "Choose first." : "Type an answer first.";
  if (mark.verdict === "wrong") return "Have another go.";
  if (!mark.credit || mark.verdict === "unreadable") return "";
  if (!counts) return "This try does not count towards your score.";
  return mark.credit < 1 ? `Earns ${Math.round(mark.credit * 100)}% of this part.` : "";
}

export class PartForm {
  #shownVerdict = null;

  // `edit` is called with the answer whenever it changes, and `check` when it is submitted.
  constructor(form, part, { text, verdicts, edit, check }) {
    Object.assign(this, { form, part, verdicts, inputs: [...form.querySelectorAll("input")] });
    // Enter clicks this button too. A sandboxed frame, as in an LMS's preview, fires no `submit`.
    find(form, "check").addEventListener("click", (event) => {
      event.preventDefault();
      this.#shownVerdict = null;
      check(this.answer);
    });
    form.addEventListener("input", () => {
      this.#edited();
      edit(this.answer);
    });
    if (part.choices) this.#addChoices(text);
    else this.#addBox(this.inputs[0], text);
    this.#edited();
  }

  get answer() {
    const ticked = this.inputs.filter(({ checked }) => checked).map(({ value }) => value);
    return this.part.choices ? ticked.join("") : this.inputs[0].value.trim();
  }

  // A verdict is shown once, so that a screen reader repeats only what has changed.
  show(mark, note) {
    const state = `${mark.verdict} ${mark.mistake} ${note}`;
    if (state === this.#shownVerdict) return;
    const cause = mark.verdict === "unreadable" ? capitalized(mark.reason) : mark.mistake;
    const view = copyOf("verdict", {
      title: this.verdicts[mark.verdict],
      remark: [cause && `${cause}.`, note].filter(Boolean).join(" "),
      context: `Part ${find(this.form, "letter").textContent}${mark.value ? `, read as ${valueText(mark)}` : ""}:`,
    });
    find(view, "feedback").innerHTML = mark.feedback;
    find(this.form, "result").replaceChildren(view);
    this.form.dataset.verdict = mark.verdict;
    this.#shownVerdict = state;
  }

  #edited() {
    if (!this.part.choices) setTexts(this.form, { echo: echo(this.answer, this.part) });
    find(this.form, "result").replaceChildren();
    delete this.form.dataset.verdict;
    this.#shownVerdict = null;
  }

  // Only the first try at a choice counts, so Enter ticks a box and does not submit.
  #addChoices(letters) {
    for (const input of this.inputs) {
      input.checked = letters.includes(input.value);
      input.addEventListener("keydown", (event) => {
        if (event.key !== "Enter") return;
        event.preventDefault();
        input.click();
      });
    }
  }

  // The symbol keys stay until another box is entered. Hiding them on blur would shift the page
  // under a finger.
  #addBox(input, text) {
    input.value = text;
    input.addEventListener("focus", () => {
      document.querySelector(".typing")?.classList.remove("typing");
      this.form.classList.add("typing");
    });
    for (const key of findAll(this.form, "key")) {
      key.addEventListener("mousedown", (event) => event.preventDefault());
      key.addEventListener("click", () => {
        input.setRangeText(key.value, input.selectionStart, input.selectionEnd, "end");
        input.focus();
        input.dispatchEvent(new Event("input", { bubbles: true }));
      });
    }
  }
}
