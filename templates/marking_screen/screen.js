// Keyboard shortcuts, and changing pages without a reload. The server draws every page, so what is
// shown has been saved. Keys and clicks are queued, so none is lost or applied to the wrong answer.

const failure = document.getElementById("failure");
const UNREACHABLE =
  "riskdrill is not running. Start `riskdrill mark` again, and open the new address that it prints.";

const queue = [];
let isBusy = false;
let isUnsaved = false; // the red bar is about a save, and stays until another succeeds or Esc

async function enqueue(task) {
  queue.push(task);
  if (isBusy) return;
  isBusy = true;
  document.body.classList.add("busy");
  try {
    while (queue.length) await queue.shift()();
  } catch (error) {
    queue.length = 0; // the queued keys were meant for the page that failed to load
    showFailure(error);
  } finally {
    isBusy = false;
    document.body.classList.remove("busy");
  }
}

function showFailure({ message, cause }) {
  if (isUnsaved && cause !== "save") return;
  isUnsaved = cause === "save";
  failure.textContent = isUnsaved ? `Not saved. ${message}` : message;
  failure.hidden = false;
}

function hideFailure() {
  isUnsaved = false;
  failure.hidden = true;
}

async function load(address, { body, form, isBack } = {}) {
  const cause = body ? "save" : "load";
  let response, text;
  try {
    response = await fetch(address, body && { method: "POST", body });
    text = await response.text();
  } catch {
    throw new Error(UNREACHABLE, { cause });
  }
  const loaded = new DOMParser().parseFromString(text, "text/html");
  if (!loaded.getElementById("page") || (body && !response.redirected)) {
    throw new Error((loaded.getElementById("error") ?? loaded.body).textContent, { cause });
  }
  const isSamePage = response.url === location.href && !isBack;
  if (!isSamePage) history[isBack ? "replaceState" : "pushState"](null, "", response.url);
  show(loaded, isSamePage, form);
}

function show(loaded, isSamePage, sentForm) {
  const old = document.getElementById("page");
  old.replaceWith(loaded.getElementById("page"));
  document.title = loaded.title;
  if (sentForm || !isUnsaved) hideFailure();
  if (isSamePage) keepUnfinished(old, sentForm);
  else scrollTo(0, 0);
  prepare();
}

// Carry over what was being typed into other forms, and which sections were open.
function keepUnfinished(old, sentForm) {
  for (const input of old.querySelectorAll("input[id]")) {
    const fresh = document.getElementById(input.id);
    if (fresh && input.form !== sentForm && input.value !== input.defaultValue) {
      fresh.value = input.value;
    }
  }
  for (const details of old.querySelectorAll("details[id][open]")) {
    document.getElementById(details.id)?.setAttribute("open", "");
  }
}

function prepare() {
  for (const each of document.querySelectorAll("[data-style]")) {
    each.style.cssText = each.dataset.style;
  }
  const first = document.querySelector("[autofocus]") ?? document.querySelector("main");
  first.focus({ preventScroll: true });
  first.select?.();
}

function send(form, button) {
  if (!form.reportValidity()) {
    queue.length = 0;
    return;
  }
  const fields = new URLSearchParams(new FormData(form, button));
  const address = form.getAttribute("action");
  return form.method === "post"
    ? load(address, { body: fields, form })
    : load(`${address}?${fields}`);
}

// The same control on the page as it is now, or null if it is gone.
function onCurrentPage(element) {
  if (element.isConnected) return element;
  if (element.id) return document.getElementById(element.id);
  return element.href ? element : null;
}

async function press(element) {
  if (element.matches("input")) {
    element.focus();
    return element.select();
  }
  if (element.matches("summary, [target], [download]")) {
    element.focus();
    element.click();
    return element.closest("details[open]")?.querySelector("input[id]")?.select();
  }
  const unsaved = [...document.querySelectorAll("[data-autosave]")].find((each) => each.value);
  if (unsaved && unsaved.form !== element.form) await send(unsaved.form);
  const control = onCurrentPage(element);
  if (!control || control.matches(":disabled")) return;
  return control.href ? load(control.href) : send(control.form, control);
}

function shortcut(key) {
  return document.querySelector(`[data-key~="${CSS.escape(key)}"]`);
}

// Whether the key is a shortcut even in a text box, where it would type nothing.
function worksInText(key) {
  return ["ArrowDown", "PageDown"].includes(key) && shortcut(key);
}

// Do what a key does on the page as it is now, which may have loaded since it was pressed.
function applyKey(event) {
  const { key } = event;
  const control = shortcut(shortcutName(event));
  const input = document.activeElement;
  if (!input.matches("input") || worksInText(key)) return control && press(control);
  if (key === "Enter") return send(input.form);
  if (key === "Escape") return leaveField(input);
  if (key === "Tab") return nextField(input)?.focus();
  typeInto(input, key);
}

function typeInto(input, key) {
  const { selectionStart: start, selectionEnd: end } = input;
  if ([...key].length === 1) input.setRangeText(key, start, end, "end");
  if (key === "Backspace") input.setRangeText("", Math.max(0, start - (start === end)), end, "end");
}

function nextField(input) {
  const fields = [...document.querySelectorAll("main input:not([type=hidden])")];
  return fields[fields.indexOf(input) + 1];
}

function leaveField(control) {
  hideFailure();
  if (control.matches("input")) control.value = control.defaultValue;
  document.querySelector("main").focus({ preventScroll: true });
}

// The key as `data-key` names it. Shift alone makes a letter a capital, whatever Caps Lock says.
function shortcutName({ key, shiftKey }) {
  if (key.length > 1) return key;
  return shiftKey ? key.toUpperCase() : key.toLowerCase();
}

function isForBrowser(event) {
  const { ctrlKey, metaKey, altKey, isComposing, key } = event;
  return ctrlKey || metaKey || altKey || isComposing || !key || /^F\d/.test(key);
}

// Whether the key types into the focused control or activates it, as it does with no script.
function isForControl({ key, target }) {
  if (target.matches("input")) return !worksInText(key);
  return key === "Enter" && target.matches("a, button, summary");
}

// A key that is held down may type or turn pages, but must not decide on answers that nobody saw.
function isUnwantedRepeat(event) {
  if (!event.repeat) return false;
  if (isBusy || event.key === "Enter") return true;
  return !event.key.startsWith("Arrow") && !isForControl(event) && shortcut(shortcutName(event));
}

function onKey(event) {
  if (isForBrowser(event)) return;
  if (isUnwantedRepeat(event)) return event.preventDefault();
  if (!isBusy) {
    const control = shortcut(shortcutName(event));
    if (event.key === "Escape") return leaveField(event.target);
    if (!control || isForControl(event)) return;
    event.preventDefault();
    if (control.matches("input")) return press(control); // at once, so that the next key types
  }
  event.preventDefault();
  enqueue(() => applyKey(event));
}

function onClick(event) {
  const control = event.target.closest("a[href]:not([target], [download]), button");
  if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const isDouble = event.detail > 1 && control.matches("button:not([aria-pressed])");
  if (!isDouble) enqueue(() => onCurrentPage(control) && press(onCurrentPage(control)));
}

function onSubmit(event) {
  event.preventDefault();
  enqueue(() => event.target.isConnected && send(event.target));
}

document.addEventListener("keydown", onKey);
document.addEventListener("click", onClick);
document.addEventListener("submit", onSubmit);
addEventListener("popstate", () => enqueue(() => load(location.href, { isBack: true })));
addEventListener("beforeunload", (event) => isBusy && queue.length && event.preventDefault());
prepare();
