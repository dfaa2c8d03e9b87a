// What each answer earns, as in grader/marking/. A mark is { verdict, credit, mistake, feedback }.
// While a problem is marked, it also has `carried`, which later parts work from, and a `basis` if
// it earned follow-through.

import { compare, decimal, toFloat } from "../maths/exact.js";
import {
  followingChoices,
  formulaBasis,
  standInFormula,
  standInNumber,
  numberBasis,
  union,
} from "./follow-through.js";
import { tableFunctions } from "../maths/formula.js";
import { readNumber } from "../typed/readings.js";

const RANKED = ["wrong", "mistake", "imprecise", "follow-through", "correct"];
const NO_SLIP = ["imprecise", "follow-through", "correct"];
const MAX_PLACES = 12;

const plainMark = (verdict, credits) => ({
  verdict,
  credit: credits[verdict],
  mistake: null,
  feedback: "",
});

// The same answer, credited as follow-through. A named mistake keeps its name and feedback.
const followed = ({ mistake, feedback }, basis, credits) => ({
  ...plainMark("follow-through", credits),
  ...(mistake && { mistake, feedback }),
  basis,
});

// The names of the far-off answers that any follow-through from this mark would depend on.
function farOffBehind({ verdict, mistake, basis }, part, near = false) {
  if (near || mistake) return [];
  return basis?.farOff ?? (verdict === "wrong" ? [part.name] : []);
}

const mayFollow = ({ verdict, credit }, credits) =>
  verdict !== "correct" && credit <= credits["follow-through"];

function markValue(value, part, context) {
  const { credits } = context;
  const inside = ({ low, high }) =>
    compare(decimal(low), value) <= 0 && compare(value, decimal(high)) <= 0;
  const mark = part.table.find(inside) ?? plainMark("wrong", credits);
  const basis = mayFollow(mark, credits) && numberBasis(value, part, context);
  return basis ? followed(mark, basis, credits) : mark;
}

// The mark of the reading that earns most.
function markNumber(part, text, context) {
  const { readings, reason } = readNumber(text, part);
  const distance = ({ value }) => Math.abs(toFloat(value) - part.answer);
  const suspect = ({ basis }) => Number(basis?.suspect ?? false);
  const [best] = readings
    .map((reading) => ({ ...markValue(reading.value, part, context), ...reading }))
    .sort(
      (a, b) =>
        (b.credit - a.credit) * part.points ||
        RANKED.indexOf(b.verdict) - RANKED.indexOf(a.verdict) ||
        suspect(a) - suspect(b) ||
        distance(a) - distance(b),
    );
  if (!best || (best.caution && ["wrong", "mistake"].includes(best.verdict))) {
    return { ...plainMark("unreadable", context.credits), reason: reason || best.caution };
  }
  // A reading that fits the key or a named mistake is taken to be the one that was meant.
  const values = (best.verdict === "wrong" ? readings : [best]).map(({ value }) => value);
  const right = best.verdict === "correct";
  const farOff = farOffBehind(best, part, right || distance(best) <= part.near);
  return { ...best, carried: { values, places: part.places, right, farOff } };
}

function markLetters({ choices, several }, letters, credits) {
  const chosen = choices.filter(({ letter }) => letters.includes(letter));
  const alike = (right) => choices.filter((each) => each.right === right).length;
  const weight = ({ right }) => (several ? (right ? 1 : -1) / alike(right) : Number(right));
  const share = Number(chosen.reduce((sum, each) => sum + weight(each), 0).toFixed(9));
  // A student who ticks every choice has made no named mistake.
  const wrong = chosen.length < choices.length ? chosen.filter(({ right }) => !right) : [];
  const mistake = wrong.find((choice) => choice.mistake)?.mistake ?? null;
  const verdict = share >= 1 ? "correct" : share > 0 ? "partial" : mistake ? "mistake" : "wrong";
  const texts = (verdict === "correct" ? chosen : wrong).map(({ feedback }) => feedback);
  return {
    verdict,
    credit: verdict === "partial" ? share * credits.correct : credits[verdict],
    mistake,
    feedback: [...new Set(texts)].join(""),
  };
}

// What later parts work from, where the choice is a number.
const chosenValue = ({ value, right }, farOff) =>
  value === null ? null : { values: [value], places: MAX_PLACES, right, fromKey: right, farOff };

// The mark by the key, or by the student's own earlier answers if that is better.
function markChoice(part, letters, context) {
  const { credits } = context;
  const asKeyed = markLetters(part, letters, credits);
  const following = { ...credits, correct: credits["follow-through"] };
  let mark = asKeyed;
  const alternatives = mark.verdict === "correct" ? [] : followingChoices(part, context);
  for (const { truths, basis } of alternatives) {
    const choices = part.choices.map((choice, at) => ({ ...choice, right: truths[at] }));
    const { verdict, credit } = markLetters({ ...part, choices }, letters, following);
    if (verdict === "correct" && credit >= mark.credit) mark = followed(asKeyed, basis, credits);
    if (verdict === "partial" && credit > mark.credit)
      mark = { ...asKeyed, verdict, credit, basis };
  }
  const picked = part.choices.find(({ letter }) => letter === letters);
  return { ...mark, carried: picked && chosenValue(picked, farOffBehind(mark, part)) };
}

function markChosenFormula(part, letter, context) {
  const { credits } = context;
  const asKeyed = markLetters(part, letter, credits);
  const { formula, right } = part.choices.find((choice) => choice.letter === letter);
  const basis = mayFollow(asKeyed, credits) && formulaBasis(formula, part, context);
  const mark = basis ? followed(asKeyed, basis, credits) : asKeyed;
  const carried = { formula, symbols: part.symbols, right, farOff: farOffBehind(mark, part) };
  return { ...mark, carried };
}

const rightValue = ({ choices }) =>
  chosenValue(
    choices.find(({ right }) => right),
    [],
  );

// For each kind of part, how it is marked and what stands in for a missing answer.
const kindOf = ({ symbols, choices }) =>
  symbols
    ? [markChosenFormula, standInFormula]
    : choices
      ? [markChoice, rightValue]
      : [markNumber, standInNumber];

// For each mark, why its follow-through does not count, as in grader/marking/allowance.py.
function followThroughRefusals(marks, allowance) {
  const correct = marks.filter(({ verdict }) => verdict === "correct").length;
  const slips = marks.filter(({ verdict }) => !NO_SLIP.includes(verdict)).length;
  const farOff = union(...marks.map(({ basis }) => basis?.farOff ?? []));
  const allowed = farOff.length === 1 ? 1 : Math.ceil(correct / allowance.correctForEach);
  let followedFrom = [];
  return marks.map(({ basis }) => {
    if (!basis) return "";
    if (basis.suspect && !(correct > 0 && slips <= 1)) return allowance.suspect;
    const all = union(followedFrom, basis.farOff);
    if (all.length > allowed) return allowance.farOff;
    followedFrom = all;
    return "";
  });
}

// `typed` has a text for each part, in order: a number, or the letters of the chosen choices.
export function markVariant({ parts, given }, typed, { credits, tables, allowance }) {
  const context = { earlier: new Map(), given, credits, tables: tableFunctions(tables) };
  const marks = parts.map((part, at) => {
    const [markPart, standIn] = kindOf(part);
    const mark = typed[at] ? markPart(part, typed[at], context) : plainMark("blank", credits);
    const carried = mark.carried ?? standIn(part, context);
    if (carried) context.earlier.set(part.name, carried);
    return mark;
  });
  return followThroughRefusals(marks, allowance).map((why, at) => {
    if (!why) return marks[at];
    const alone = kindOf(parts[at])[0](parts[at], typed[at], { ...context, earlier: new Map() });
    return { ...alone, feedback: alone.feedback || why };
  });
}

// The share of a variant's points that these marks earn.
export function shareOf(marks, { parts }) {
  const most = parts.reduce((sum, { points }) => sum + points, 0);
  return (
    marks.reduce((sum, { credit }, index) => sum + credit * parts[index].points, 0) / (most || 1)
  );
}
