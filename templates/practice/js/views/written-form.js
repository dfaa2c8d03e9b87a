// A written part, outside the score. The student writes, opens the model answer and ticks a rubric.
//
// What is kept is { text, ticks }, where `ticks` lists the rubric's items by position.

import { findAll, setTexts } from "../dom.js";
import { brief } from "../wording.js";

// Call this before the model answer is taken out of the document. At each change, `edit` is given
// what to keep, and whether there is both an answer and a tick for every item.
export function setUpWrittenForm(form, kept, edit) {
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
