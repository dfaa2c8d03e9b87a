// From typed text to tokens. The page reads a subset of what grader/typed reads.

import { refuse } from "../maths/exact.js";

const MAX_LENGTH = 200;
const MAX_TOKENS = 100;
const MAX_BRACKETS = 20;
const MAX_EXPONENT = 99;

const FUNCTIONS = new Map(
  Object.entries({
    ...{ sqrt: "sqrt", "√": "sqrt", abs: "abs", exp: "exp", ln: "log", log: "log", log10: "log10" },
    ...{ Phi: "Phi", Φ: "Phi", pnorm: "Phi", phi: "phi", φ: "phi", dnorm: "phi", qnorm: "Phi_inv" },
  }),
);
// Case tells Φ from φ, and LOG is to base 10 in a spreadsheet.
const CASED = /^(phi|[Φφ])$|^LOG$/i;
// Spaces, and then one of: a mixed number or fraction, a numeral, or a word or sign.
const PIECE =
  /( *)(?:(\d+ +\d\d?[/⁄]\d+(?![\d.,e])|\d+⁄\d+)|((?:\d[\d.,]*\d|\d|\.\d+)(?:e[-+]?\d+)?)|(log(?:10|2)(?= *\()|[a-z]+(?:_[a-z\d]+)?|\*\*|.))/gisu;

const REFUSALS = [
  [/[±∓]|\+\/?-/, "± gives two values, and one is needed"],
  [/^\d\d?\/\d\d?\/\d\d$|^\d{4}([-/])\d\d?\1\d|^\d\d?([-/])\d\d?\2\d{4}/, "it looks like a date"],
  [/[<>≤≥]|\bat (least|most)\b/i, "it is an inequality: give the number alone"],
  [/[=≈]/, "give the answer alone, with no label or earlier steps"],
  [/^-?\d+·\d+ *%?$/, "write . for a decimal point and * for a product"],
  [/\/ *[\d.,]+ *%/, "add brackets to show what the % applies to"],
  [/^-?[\d.,]+ *[x*·] *10-\d\d?%?$/i, "write a power of ten as 10^-2"],
  [/^\[1\] /, "leave out the [1] that R prints"],
  [/\d +e[-+]/i, "leave no space before the exponent"],
];

// Typed text with Unicode's variants of digits and signs made plain. Refuses what is no answer.
export function normalized(typed) {
  if (typed.length > MAX_LENGTH) refuse(`it is longer than ${MAX_LENGTH} characters`);
  const text = typed
    .replace(/\p{Cf}/gu, "")
    .replace(/[⁰¹²³⁴-⁹⁺⁻]+/g, (run) => `^(${run.normalize("NFKC")})`)
    .replace(/[¼-¾⅐-⅞]+/g, (run) => ` ${run.normalize("NFKC")} `)
    .replace(/[\p{Zs}！-～ϕ]/gu, (character) => character.normalize("NFKC"))
    .replace(/[−‐-―]/g, "-")
    .replace(/[×∗]/g, "*")
    .replace(/[⋅∙]/g, "·")
    .replace(/[÷∕]/g, "/")
    .replace(/^ *[=≈]? *|\.? *$/g, "")
    .trimEnd();
  for (const [pattern, reason] of REFUSALS) if (pattern.test(text)) refuse(reason);
  return text;
}

function numeral(text, after, assume) {
  const [digits, exponent] = text.toLowerCase().split("e");
  if (Math.abs(exponent) > MAX_EXPONENT) refuse(`its exponent is beyond ±${MAX_EXPONENT}`);
  const mayGroup = /^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(digits);
  const mayBeDecimal = /^\d*[.,]?\d+$/.test(digits);
  const mantissa = exponent !== undefined || /^ *[x*·] *10\^/i.test(after);
  const groups = mayGroup && (!mayBeDecimal || (!mantissa && assume("comma groups")));
  if (groups) return text.replaceAll(",", "");
  return mayBeDecimal ? text.replace(",", ".") : refuse(`“${text}” is not one number`);
}

function word(text, before, after, symbols) {
  const symbol = Object.entries(symbols).find((spellings) => spellings.includes(text));
  if (symbol) return { kind: "constant", value: symbol[0] };
  const name = CASED.test(text) && text !== "Log" ? text : text.toLowerCase();
  if (FUNCTIONS.has(name)) return { kind: "function", value: FUNCTIONS.get(name) };
  if (name === "pi" || text === "π") return { kind: "constant", value: "pi" };
  if (text === "e" && /^ *\^/.test(after)) return { kind: "constant", value: "e" };
  if (name === "x" && /[\d)] *$/.test(before) && /^ *[\d(]/.test(after)) return { kind: "*" };
  return signToken(text);
}

function signToken(text) {
  const sign = { "**": "^", "·": "*" }[text] ?? text;
  if (sign.length === 1 && "+-*/^%()[]".includes(sign)) return { kind: sign };
  return refuse(/[,;]/.test(text) ? "one value is needed" : `“${text}” is not known here`);
}

// Each token has a `kind`, its `source`, and whether it is `spaced` from the one before.
// `symbols` gives each name that a formula may use its printed form, as { sigma: "σ" }.
export function tokenize(text, assume, symbols = {}) {
  const tokens = [...text.matchAll(PIECE)].map((match) => {
    const [all, spaces, mixed, number, other] = match;
    const common = { source: all.trimStart(), spaced: spaces !== "" };
    const after = text.slice(match.index + all.length);
    if (mixed) return { ...common, kind: "fraction", value: mixed.match(/\d+/g) };
    if (number) return { ...common, kind: "number", value: numeral(number, after, assume) };
    return { ...common, ...word(other, text.slice(0, match.index), after, symbols) };
  });
  const brackets = tokens.filter(({ kind }) => "([".includes(kind));
  if (tokens.length > MAX_TOKENS || brackets.length > MAX_BRACKETS)
    refuse("it has too many pieces");
  return tokens;
}
