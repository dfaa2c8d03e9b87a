// The page's markup is in its templates. Scripts find its pieces by their `data-is` names.

export const find = (root, name) => root.querySelector(`[data-is="${name}"]`);
export const findAll = (root, name) => [...root.querySelectorAll(`[data-is="${name}"]`)];

export const copyOf = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);

export function setTexts(root, texts) {
  for (const [name, text] of Object.entries(texts)) find(root, name).textContent = text;
}

export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

// Of the messages called `kind`, shows the one with this name.
export function showOnly(root, kind, name) {
  for (const each of findAll(root, kind)) each.hidden = each.dataset.name !== name;
}
