// Reading a typed answer as a number, or as a formula.

import { NoValue, bounded, compare, refuse } from "../maths/exact.js";
import { evaluate, settled } from "../maths/formula.js";
import { parse } from "./parser.js";
import { plain, tokenize } from "./tokens.js";

const MAX_WAYS = 8;

// Text with more than one honest reading is read once for each way of settling its doubts.
function everyWay(read) {
  const ways = [new Map()];
  const results = [];
  for (const way of ways) {
    const suppose = (doubt) => {
      if (!way.has(doubt)) {
        ways.push(new Map(way).set(doubt, true));
        way.set(doubt, false);
      }
      return way.get(doubt);
    };
    results.push(read(suppose));
    if (ways.length > MAX_WAYS) refuse("it can be read in too many ways: add brackets");
  }
  return results;
}

// What else the text may be, if it may be no number at all. It then stands only if it is right.
function caution(text) {
  const span = /^(\d*\.?\d+)( *- *)(\d*\.?\d+)%?$/.exec(text);
  if (span && (Number(span[1]) < Number(span[3]) || span[2] === " -")) {
    return "it may be a range or two values rather than a subtraction";
  }
  if (/^[([] *\d*\.?\d+ *[)\]]$/.test(text))
    return "brackets around a number may mean that it is negative";
  return /^-?\d+\.\d+\(\d+\)$/.test(text) ? "the bracket may mean repeating digits" : "";
}

function reading(text, suppose) {
  const tokens = tokenize(text, suppose);
  const value = settled(bounded(evaluate(parse(tokens, suppose))));
  let pointed = text;
  for (const token of tokens)
    if (token.kind === "number") pointed = pointed.replace(token.source, token.value);
  return { value, caution: caution(pointed) };
}

// Every honest reading, the most usual first; or none, and the reason. Where the question's own unit
// may be percent, 92% may mean 92; and where it asks for an integer, 2.500 may mean 2500.
export function readNumber(typed, { inPercent, integer }) {
  return readOrRefused(() => {
    const text = plain(typed);
    const all = everyWay((suppose) => {
      const mayGroup = integer && /^[1-9]\p{Nd}{0,2}\.\p{Nd}{3}$/u.test(typed.trim());
      if (mayGroup && suppose("dot groups")) return reading(text.replace(".", ""), suppose);
      const isUnit = inPercent && text.endsWith("%") && suppose("percent is the unit");
      return reading(isUnit ? text.slice(0, -1).trimEnd() : text, suppose);
    });
    const isFirst = ({ value }, index) =>
      all.findIndex((each) => !compare(each.value, value)) === index;
    return all.filter(isFirst);
  });
}

// The same for a formula, whose readings are trees. A symbol is a call with no arguments.
export function readFormula(typed, symbols) {
  return readOrRefused(() => {
    const text = plain(typed);
    return everyWay((suppose) => ({ tree: parse(tokenize(text, suppose, symbols), suppose) }));
  });
}

function readOrRefused(read) {
  try {
    return { readings: read(), reason: "" };
  } catch (error) {
    if (error instanceof NoValue) return { readings: [], reason: error.message };
    throw error;
  }
}
