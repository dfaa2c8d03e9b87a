// A written part. The student writes, opens the model answer and ticks its rubric. Nothing is scored.
//
// What is kept is { text, ticks }, where `ticks` lists the rubric's items by position.

import { findAll, setTexts } from "../dom.js";
import { brief } from "../wording.js";

// Call it before the model answer is taken out of the document. `edit` is given what to keep, and
// whether every item is now ticked for a written answer.
export function writtenForm(form, kept, edit) {
  const { text = "", ticks = [] } = kept ?? {};
  const box = form.querySelector("textarea");
  const items = findAll(form, "rubric-item");
  const panel = items[0].closest("fieldset");
  const ticked = () => items.filter(({ checked }) => checked);
  const showTotal = () => {
    const points = ticked().reduce((sum, { value }) => sum + Number(value), 0);
    setTexts(panel, { "own-mark": brief(points, 3) });
  };
  box.value = text;
  items.forEach((item, index) => (item.checked = ticks.includes(index)));
  form.addEventListener("input", () => {
    showTotal();
    const complete = Boolean(box.value.trim()) && ticked().length === items.length;
    edit({ text: box.value, ticks: ticked().map((item) => items.indexOf(item)) }, complete);
  });
  showTotal();
}
