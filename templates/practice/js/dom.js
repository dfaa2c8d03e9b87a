// The page's markup is in its templates. Scripts find its pieces by their `data-is` names.

export const find = (root, name) => root.querySelector(`[data-is="${name}"]`);
export const findAll = (root, name) => [...root.querySelectorAll(`[data-is="${name}"]`)];

export function setTexts(root, texts) {
  for (const [name, text] of Object.entries(texts)) {
    for (const each of findAll(root, name)) each.textContent = text;
  }
}

export function setShown(root, conditions) {
  for (const [name, shown] of Object.entries(conditions)) {
    for (const each of findAll(root, name)) each.hidden = !shown;
  }
}

// A copy of the <template> with this id, with its texts filled in.
export function copyOf(id, texts = {}) {
  const copy = document.getElementById(id).content.firstElementChild.cloneNode(true);
  setTexts(copy, texts);
  return copy;
}

export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

// Of the messages called `kind`, shows the one with this name.
export function showOnly(root, kind, name) {
  for (const each of findAll(root, kind)) each.hidden = each.dataset.name !== name;
}

// Calls `actions[name](button)` when a button of that name, now or later inside `root`, is pressed.
export function onPress(root, actions) {
  root.addEventListener("click", ({ target }) => {
    const button = target.closest("button[data-is]");
    if (button && Object.hasOwn(actions, button.dataset.is)) actions[button.dataset.is](button);
  });
}

// A wide formula or table scrolls, which needs a tab stop to be done by keyboard.
export function allowScrolling(view) {
  const wide = '.answers, .prose :is(p, ul, ol, table, pre, [display="block"])';
  for (const each of view.querySelectorAll(wide)) {
    if (each.scrollWidth > each.clientWidth + 1) each.tabIndex = 0;
  }
}
