// How an entry is read, in words and MathML. It uses the practice page's parser.

import { toFloat } from "../../practice/js/maths/exact.js";
import { readFormula, readNumber } from "../../practice/js/typed/readings.js";
import { brief } from "../../practice/js/wording.js";
import { mathOf } from "./mathml.js";

// Texts and elements to show. The grader reads more than the page does, so nothing is refused.
export function echoOf(text, part) {
  if (!text)
    return part.symbols ? [`Type the symbols as ${Object.keys(part.symbols).join(", ")}.`] : [];
  const { readings, reason } = part.symbols
    ? readFormula(text, part.symbols)
    : readNumber(text, part);
  if (reason) return [`Not read here: ${reason}. It is saved as typed.`];
  const shown = readings.map(({ tree, value }) =>
    tree ? mathOf(tree, part.symbols) : brief(toFloat(value), 10),
  );
  const caution = readings[0].caution ? [`, but ${readings[0].caution}`] : [];
  return [...shown.flatMap((each, index) => [index ? " or " : "Read as ", each]), ...caution];
}
