// What an answer does to a student's progress.

import { markVariant, shareOf } from "../marking/marks.js";
import { isRevealed, replaced, standingOf, withResult, withWork } from "./progress.js";

export const allCorrect = (marks) => marks.every(({ verdict }) => verdict === "correct");

// How the current variant stands:
//   solved    the answers that count are all correct
//   checked   it has only written parts, and the student has ticked a whole rubric
//   revealed  its answers have been shown, so it can earn no more
//   mended    the latest answers are all correct, but a first try at a choice was not
//   open      none of these
export function outcome(standing, variant, rules) {
  const { counted, typed } = standing.work;
  if (!variant.parts.length)
    return standing.solved && standing.work.written.length ? "checked" : "open";
  if (counted.length && allCorrect(markVariant(variant, counted, rules))) return "solved";
  if (isRevealed(standing, standing.variantIndex)) return "revealed";
  return typed.length && allCorrect(markVariant(variant, typed, rules)) ? "mended" : "open";
}

export function withDraft(progress, problem, index, text) {
  const { drafts, typed } = standingOf(progress, problem).work;
  const draft = text === (typed[index] ?? "") ? null : text;
  return withWork(progress, problem, { drafts: replaced(drafts, index, draft) });
}

// The answer's mark, and the new progress. An unreadable answer is no try, and stays a draft.
export function answered(progress, { problem, variant, rules }, index, text) {
  const standing = standingOf(progress, problem);
  const before = standing.work;
  const typed = replaced(before.typed, index, text);
  const mark = markVariant(variant, typed, rules)[index];
  if (["blank", "unreadable"].includes(mark.verdict)) return { mark, progress };
  // Choices can be tried one by one, so only the first try at them counts.
  const counts =
    outcome(standing, variant, rules) === "open" &&
    !(variant.parts[index].choices && before.counted[index]);
  const counted = counts ? replaced(before.counted, index, text) : before.counted;
  const marks = markVariant(variant, counted, rules);
  const work = { drafts: replaced(before.drafts, index, null), typed, counted };
  const result = {
    share: shareOf(marks, variant),
    newlySolved: counts && allCorrect(marks),
    mistakes: mark.mistake && text !== before.typed[index] ? [mark.mistake] : [],
  };
  return { mark, progress: withResult(withWork(progress, problem, work), problem, result) };
}

// Keeps a written answer. A problem with only written parts is solved by a `complete` rubric.
export function withWritten(progress, { problem, variant }, index, answer, complete) {
  const { work, solved } = standingOf(progress, problem);
  const kept = withWork(progress, problem, { written: replaced(work.written, index, answer) });
  const result = { share: 1, newlySolved: true, mistakes: [] };
  return complete && !solved && !variant.parts.length ? withResult(kept, problem, result) : kept;
}
