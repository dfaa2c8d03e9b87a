// Keys, and changing pages without a reload. The server draws every page, so what is shown is what
// has been saved. Keys and clicks wait their turn, and so none is lost or meets the wrong answer.

const failure = document.getElementById("failure");
const UNREACHABLE =
  "riskdrill is not running. Start `riskdrill mark` again, and open the new address that it prints.";

const waiting = [];
let isBusy = false;

async function inTurn(task) {
  waiting.push(task);
  if (isBusy) return;
  isBusy = true;
  document.body.classList.add("busy");
  try {
    while (waiting.length) await waiting.shift()();
  } catch (error) {
    waiting.length = 0; // they were meant for a page that never came
    failure.textContent = error.message;
    failure.hidden = false;
  } finally {
    isBusy = false;
    document.body.classList.remove("busy");
  }
}

async function load(address, { body, form, isBack } = {}) {
  const what = body ? "Not saved. " : "";
  let response, text;
  try {
    response = await fetch(address, body && { method: "POST", body });
    text = await response.text();
  } catch {
    throw new Error(what + UNREACHABLE);
  }
  const loaded = new DOMParser().parseFromString(text, "text/html");
  if (!loaded.getElementById("page") || (body && !response.redirected)) {
    throw new Error(what + (loaded.getElementById("error") ?? loaded.body).textContent);
  }
  const isSamePage = response.url === location.href && !isBack;
  if (!isSamePage) history[isBack ? "replaceState" : "pushState"](null, "", response.url);
  show(loaded, isSamePage, form);
}

function show(loaded, isSamePage, sentForm) {
  const old = document.getElementById("page");
  old.replaceWith(loaded.getElementById("page"));
  document.title = loaded.title;
  failure.hidden = true;
  if (isSamePage) keepUnfinished(old, sentForm);
  else scrollTo(0, 0);
  prepare();
}

// What was being typed into other forms, and which sections were open.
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
    waiting.length = 0;
    return;
  }
  const fields = new URLSearchParams(new FormData(form, button));
  const address = form.getAttribute("action");
  return form.method === "post"
    ? load(address, { body: fields, form })
    : load(`${address}?${fields}`);
}

// The same control on the page as it is now, if it is still there.
function current(element) {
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
  const control = current(element);
  if (!control || control.matches(":disabled")) return;
  return control.href ? load(control.href) : send(control.form, control);
}

function shortcut(key) {
  return document.querySelector(`[data-key~="${CSS.escape(key)}"]`);
}

// These type nothing, so they are shortcuts in a text box too.
function leavesText(key) {
  return ["ArrowDown", "PageDown"].includes(key) && shortcut(key);
}

// A key that came while a page was loading does what it would have done on that page.
function replay(key) {
  const input = document.activeElement;
  if (!input.matches("input") || leavesText(key)) return shortcut(key) && press(shortcut(key));
  if (key === "Enter") return send(input.form);
  if (key === "Escape") return leave(input);
  if (key === "Tab") return nextField(input)?.focus();
  if (key === "Backspace") input.value = input.value.slice(0, -1);
  if ([...key].length === 1) {
    input.setRangeText(key, input.selectionStart, input.selectionEnd, "end");
  }
}

function nextField(input) {
  const fields = [...document.querySelectorAll("main input:not([type=hidden])")];
  return fields[fields.indexOf(input) + 1];
}

function leave(control) {
  if (control.matches("input")) control.value = control.defaultValue;
  document.querySelector("main").focus({ preventScroll: true });
}

// Caps Lock does not turn a letter into its Shift shortcut.
function keyOf(event) {
  const isShortcut = event.key.length === 1 && !isBusy && !event.shiftKey;
  return isShortcut ? event.key.toLowerCase() : event.key;
}

function isForBrowser(event) {
  const { ctrlKey, metaKey, altKey, isComposing, key } = event;
  return ctrlKey || metaKey || altKey || isComposing || !key || /^F\d/.test(key);
}

function onKey(event) {
  if (isForBrowser(event)) return;
  const { target } = event;
  if (!isBusy && event.key === "Escape") return leave(target);
  if (!isBusy && target.matches("input") && !leavesText(event.key)) return;
  const isForControl = event.key === "Enter" && target.matches("a, button, summary");
  const key = keyOf(event);
  if (!isBusy && (isForControl || !shortcut(key))) return;
  handle(event, key);
}

function handle(event, key) {
  event.preventDefault();
  if (event.repeat && (isBusy || !key.startsWith("Arrow"))) return;
  if (!isBusy && shortcut(key).matches("input"))
    press(shortcut(key)); // at once, for what follows
  else inTurn(() => replay(key));
}

function onClick(event) {
  const control = event.target.closest("a[href]:not([target], [download]), button");
  if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const isDouble = event.detail > 1 && control.matches("button:not([aria-pressed])");
  if (!isDouble) inTurn(() => current(control) && press(current(control)));
}

function onSubmit(event) {
  event.preventDefault();
  inTurn(() => event.target.isConnected && send(event.target));
}

document.addEventListener("keydown", onKey);
document.addEventListener("click", onClick);
document.addEventListener("submit", onSubmit);
addEventListener("popstate", () => inTurn(() => load(location.href, { isBack: true })));
addEventListener("beforeunload", (event) => isBusy && waiting.length && event.preventDefault());
prepare();
