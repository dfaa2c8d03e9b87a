// What an answer does to a student's progress.

import { markVariant, shareOf } from "./marking.js";
import { standingOf, withAnswer, withResult } from "./progress.js";

const allCorrect = (marks) => marks.every(({ verdict }) => verdict === "correct");

export function outcome(work, variant, rules) {
  if (allCorrect(markVariant(variant, work.counted, rules))) return "solved";
  if (work.revealed) return "revealed";
  return allCorrect(markVariant(variant, work.typed, rules)) ? "mended" : "open";
}

// The answer's mark, and the new progress. What cannot be read is not a try, and changes nothing.
export function answered(progress, variant, index, text, rules) {
  const before = standingOf(progress).work;
  const after = withAnswer(progress, index, text, {
    // Choices can be tried one by one, so only the first try at them counts.
    counts:
      outcome(before, variant, rules) === "open" &&
      !(variant.parts[index].choices && before.counted[index]),
  });
  const { typed, counted } = standingOf(after).work;
  const mark = markVariant(variant, typed, rules)[index];
  if (["blank", "unreadable"].includes(mark.verdict)) return { mark, progress };
  const marks = markVariant(variant, counted, rules);
  const result = {
    share: shareOf(marks, variant),
    newlySolved: allCorrect(marks) && counted !== before.counted,
    mistake: text === before.typed[index] ? null : mark.mistake,
  };
  return { mark, progress: withResult(after, result) };
}
