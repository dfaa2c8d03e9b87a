// What each answer earns, as in grader/marking/variant_marks.py. A mark is { verdict, credit, mistake, feedback }.

import { compare, decimal, toFloat } from "./exact.js";
import { follows, implied } from "./follow.js";
import { lookUps } from "./formula.js";
import { readNumber } from "./typed.js";

const RANKED = ["wrong", "mistake", "imprecise", "follow-through", "correct"];

const plainMark = (verdict, credits) => ({
  verdict,
  credit: credits[verdict],
  mistake: null,
  feedback: "",
});

function judge(value, part, context) {
  const { credits } = context;
  const inside = ({ low, high }) =>
    compare(decimal(low), value) <= 0 && compare(value, decimal(high)) <= 0;
  const mark = part.table.find(inside) ?? plainMark("wrong", credits);
  const mayFollow = mark.verdict !== "correct" && mark.credit <= credits["follow-through"];
  if (!mayFollow || !follows(value, part, context)) return mark;
  const told = mark.mistake ? { mistake: mark.mistake, feedback: mark.feedback } : {};
  return { ...plainMark("follow-through", credits), ...told };
}

// The mark of the best honest reading, and what later parts may carry forward.
function markNumber(part, text, context) {
  const { readings, reason } = readNumber(text, part);
  const distance = ({ value }) => Math.abs(toFloat(value) - part.answer);
  const [best] = readings
    .map((reading) => ({ ...judge(reading.value, part, context), ...reading }))
    .sort(
      (a, b) =>
        (b.credit - a.credit) * part.points ||
        RANKED.indexOf(b.verdict) - RANKED.indexOf(a.verdict) ||
        distance(a) - distance(b),
    );
  if (!best || (best.caution && ["wrong", "mistake"].includes(best.verdict))) {
    return { ...plainMark("unreadable", context.credits), reason: reason || best.caution };
  }
  // Once a reading fits something, it is what the student meant.
  const values = (best.verdict === "wrong" ? readings : [best]).map(({ value }) => value);
  const [right, grounded] = [best.verdict === "correct", best.verdict !== "wrong"];
  return { ...best, carried: { values, places: part.places, right, grounded } };
}

function markChoice(part, letters, { credits }) {
  const chosen = part.choices.filter(({ letter }) => letters.includes(letter));
  const share = Number(chosen.reduce((sum, { weight }) => sum + weight, 0).toFixed(9));
  // Ticking everything shows no belief in any of it.
  const wrong = chosen.length < part.choices.length ? chosen.filter(({ right }) => !right) : [];
  const mistake = wrong.find((choice) => choice.mistake)?.mistake ?? null;
  const verdict = share >= 1 ? "correct" : share > 0 ? "partial" : mistake ? "mistake" : "wrong";
  const told = (verdict === "correct" ? chosen : wrong).map(({ feedback }) => feedback);
  return {
    verdict,
    credit: verdict === "partial" ? share * credits.correct : credits[verdict],
    mistake,
    feedback: [...new Set(told)].join(""),
  };
}

// `typed` has a text for each part, in order: a number, or the letters of the chosen choices.
export function markVariant({ parts, given }, typed, { credits, tables }) {
  const context = { earlier: new Map(), given, credits, tables: lookUps(tables) };
  return parts.map((part, index) => {
    const markPart = part.choices ? markChoice : markNumber;
    const mark = typed[index] ? markPart(part, typed[index], context) : plainMark("blank", credits);
    if (!part.choices) context.earlier.set(part.name, mark.carried ?? implied(part, context));
    return mark;
  });
}

export function shareOf(marks, { parts }) {
  const most = parts.reduce((sum, { points }) => sum + points, 0);
  return (
    marks.reduce((sum, { credit }, index) => sum + credit * parts[index].points, 0) / (most || 1)
  );
}
