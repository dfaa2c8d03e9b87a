// Reading a typed answer as a number, or as a formula.

import { NoValue, bounded, compare, refuse } from "../maths/exact.js";
import { evaluate, withoutNoise } from "../maths/formula.js";
import { parse } from "./parser.js";
import { normalized, tokenize } from "./tokens.js";

const MAX_WAYS = 8;

// Calls `read` once for each combination of answers to the ambiguities that it asks `assume` about.
function allReadings(read) {
  const ways = [new Map()];
  const results = [];
  for (const way of ways) {
    const assume = (ambiguity) => {
      if (!way.has(ambiguity)) {
        ways.push(new Map(way).set(ambiguity, true));
        way.set(ambiguity, false);
      }
      return way.get(ambiguity);
    };
    results.push(read(assume));
    if (ways.length > MAX_WAYS) refuse("it can be read in too many ways: add brackets");
  }
  return results;
}

// A warning if the text may be no single number, such as 3-5. Such text is marked only if it earns
// credit, and is otherwise unreadable.
function caution(text) {
  const span = /^(\d*\.?\d+)( *- *)(\d*\.?\d+)%?$/.exec(text);
  if (span && (Number(span[1]) < Number(span[3]) || span[2] === " -")) {
    return "it may be a range or two values rather than a subtraction";
  }
  if (/^[([] *\d*\.?\d+ *[)\]]$/.test(text))
    return "brackets around a number may mean that it is negative";
  return /^-?\d+\.\d+\(\d+\)$/.test(text) ? "the bracket may mean repeating digits" : "";
}

function reading(text, assume) {
  const tokens = tokenize(text, assume);
  const value = withoutNoise(bounded(evaluate(parse(tokens, assume))));
  let pointed = text;
  for (const token of tokens)
    if (token.kind === "number") pointed = pointed.replace(token.source, token.value);
  return { value, caution: caution(pointed) };
}

// Returns { readings, reason }: every value that the text may mean, the most usual first, or none
// and the reason. With `inPercent`, 92% may mean 92. With `integer`, 2.500 may mean 2500.
export function readNumber(typed, { inPercent, integer }) {
  return readOrRefused(() => {
    const text = normalized(typed);
    const all = allReadings((assume) => {
      const mayGroup = integer && /^[1-9]\p{Nd}{0,2}\.\p{Nd}{3}$/u.test(typed.trim());
      if (mayGroup && assume("dot groups")) return reading(text.replace(".", ""), assume);
      const isUnit = inPercent && text.endsWith("%") && assume("percent is the unit");
      return reading(isUnit ? text.slice(0, -1).trimEnd() : text, assume);
    });
    const isFirst = ({ value }, index) =>
      all.findIndex((each) => !compare(each.value, value)) === index;
    return all.filter(isFirst);
  });
}

// As `readNumber`, but each reading is a tree. A symbol is a call with no arguments.
export function readFormula(typed, symbols) {
  return readOrRefused(() => {
    const text = normalized(typed);
    return allReadings((assume) => ({ tree: parse(tokenize(text, assume, symbols), assume) }));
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
