// The box or the choices of one part, or the box for the student's ID.

import { find } from "../../practice/js/dom.js";
import { echoOf } from "./echo.js";

// An element that is too wide needs a tab stop, so that the keyboard can scroll it.
export function allowScrolling(element) {
  if (element.scrollWidth > element.clientWidth + 1) element.tabIndex = 0;
  else element.removeAttribute("tabindex");
}

export class Field {
  // `parserSettings` comes from answer_page.py. Only a number or a formula has them.
  constructor(root, parserSettings) {
    this.root = root;
    this.parserSettings = parserSettings;
    this.name = root.dataset.field;
    this.inputs = [...root.querySelectorAll("input, textarea")];
    this.isChoice = ["radio", "checkbox"].includes(this.inputs[0].type);
    this.isWritten = this.inputs[0].type === "textarea";
  }

  get text() {
    if (!this.isChoice) return this.inputs[0].value.trim();
    return this.inputs.map(({ checked, value }) => (checked ? value : "")).join("");
  }

  set text(text) {
    if (this.isChoice) for (const input of this.inputs) input.checked = text.includes(input.value);
    else this.inputs[0].value = text;
    this.show();
  }

  focus() {
    this.inputs[0].focus();
  }

  // Shows how the entry is read, and copies it to the boxes and bubbles of the printed page.
  show() {
    if (this.parserSettings) {
      const echo = find(this.root, "echo");
      echo.replaceChildren(...echoOf(this.text, this.parserSettings));
      allowScrolling(echo);
    }
    for (const copy of document.querySelectorAll(`[data-copy="${this.name}"]`)) {
      if (this.isChoice) copy.classList.toggle("filled", this.text.includes(copy.textContent));
      else copy.textContent = this.text;
    }
  }
}
