// The answer page: keeps the draft, lists the blanks, and saves the file to hand in.

import { find, setTexts, showOnly } from "../../practice/js/dom.js";
import { answerFile, download } from "./answer-file.js";
import { draftStore } from "./draft.js";
import { Field, allowScrolling } from "./field.js";

const sheet = JSON.parse(document.getElementById("sheet").textContent);
const panel = document.getElementById("hand-in");
const store = draftStore(sheet.draft);
const everyField = [...document.querySelectorAll("[data-field]")].map(
  (root) => new Field(root, sheet.parts[root.dataset.field]),
);
const student = everyField.find(({ name }) => name === "student");
const parts = everyField.filter((field) => field !== student);
// In the file, the student's ID comes before the answers.
const fields = student ? [student, ...parts] : parts;

let saved = ""; // the file as it was last saved
let isKept = true; // whether the browser took the draft

const currentFile = () => answerFile(sheet, fields);

function linkTo(field) {
  const link = document.createElement("a");
  link.href = `#${field.inputs[0].id}`;
  link.textContent = field.name;
  return link;
}

function refresh() {
  const blanks = parts.filter(({ text }) => !text);
  const list = find(panel, "blanks");
  const links = blanks.flatMap((field, index) => [index ? ", " : "", linkTo(field)]);
  list.replaceChildren(...links);
  showOnly(panel, "progress", blanks.length ? "blanks" : "complete");
  setTexts(panel, { "saved-blanks": blanks.map(({ name }) => name).join(", ") });
  const isSaved = saved === currentFile();
  const outcome = blanks.length ? "saved-with-blanks" : "saved";
  showOnly(panel, "outcome", saved && (isSaved ? outcome : "changed"));
  showOnly(document, "storage", isKept ? "kept" : "not-kept");
  find(panel, "file").value = currentFile();
}

function saveDraft() {
  isKept = store.save(Object.fromEntries(fields.map(({ name, text }) => [name, text])));
  refresh();
}

function restoreDraft() {
  const draft = store.load();
  for (const field of fields) field.text = String(draft[field.name] ?? "");
  refresh();
}

function saveFile() {
  if (student && !student.text) {
    showOnly(panel, "outcome", "no-id");
    return student.focus();
  }
  saved = currentFile();
  download(sheet.file, saved);
  refresh();
}

function clear() {
  if (!confirm(find(panel, "clear").dataset.question)) return;
  for (const field of fields) field.text = "";
  saved = "";
  saveDraft();
}

function start() {
  everyField.forEach((field, index) => {
    field.root.addEventListener("input", () => {
      field.show();
      saveDraft();
    });
    field.root.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
      event.preventDefault();
      (everyField[index + 1] ?? find(panel, "save")).focus();
    });
  });
  find(panel, "save").addEventListener("click", saveFile);
  find(panel, "clear").addEventListener("click", clear);
  store.whenChangedElsewhere(restoreDraft);
  addEventListener("beforeunload", (event) => {
    if (!isKept && saved !== currentFile() && parts.some(({ text }) => text))
      event.preventDefault();
  });
  document.documentElement.classList.add("answering");
  restoreDraft();
  saveDraft();
}

find(document, "no-script").remove();
// An instructor's own html/problem.html may have no fields, and the page is then only for reading.
if (parts.length) start();
document
  .querySelectorAll(".problem :is(table, math[display], math[style])")
  .forEach(allowScrolling);
