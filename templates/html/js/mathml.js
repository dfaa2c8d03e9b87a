// A typed formula's tree as MathML, which shows how far each bar, root and power reaches.

const SIGNS = { "+": "+", "-": "−", "*": "·" };
const NAMES = { pi: "π", Phi: "Φ", phi: "φ", Phi_inv: "Φ⁻¹" };
// How tightly each operation binds. Anything else needs no brackets.
const BINDING = { "+": 1, "-": 1, neg: 1, "*": 2, "/": 3, "^": 3 };

function element(tag, ...children) {
  const made = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  made.append(...children);
  return made;
}

const bracketed = (inner) => element("mrow", element("mo", "("), inner, element("mo", ")"));

function toMathml(tree, symbols) {
  if (typeof tree === "string") return element("mn", tree);
  const [name, ...branches] = tree;
  const branch = (index, binding = 0) => {
    const inner = toMathml(branches[index], symbols);
    return BINDING[branches[index][0]] < binding ? bracketed(inner) : inner;
  };
  if (!branches.length) return element("mi", symbols[name] ?? NAMES[name] ?? name);
  if (name === "neg") return element("mrow", element("mo", "−"), branch(0, 2));
  if (name === "/") return element("mfrac", branch(0), branch(1));
  if (name === "^") return element("msup", branch(0, 4), branch(1));
  if (name === "sqrt") return element("msqrt", branch(0));
  if (name in SIGNS)
    return element("mrow", branch(0, BINDING[name]), element("mo", SIGNS[name]), branch(1, 2));
  return element("mrow", element("mi", NAMES[name] ?? name), bracketed(branch(0)));
}

export const mathOf = (tree, symbols) => element("math", toMathml(tree, symbols));
