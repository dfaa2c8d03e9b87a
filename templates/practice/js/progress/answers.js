// What an answer does to a student's progress.

import { markVariant, shareOf } from "../marking/marks.js";
import { isSpent, replaced, standingOf, withResult, withWork } from "./progress.js";

export const allCorrect = (marks) => marks.every(({ verdict }) => verdict === "correct");

export function outcome(standing, variant, rules) {
  const { counted, typed } = standing.work;
  if (!variant.parts.length)
    return standing.solved && standing.work.written.length ? "checked" : "open";
  if (counted.length && allCorrect(markVariant(variant, counted, rules))) return "solved";
  if (isSpent(standing, standing.card)) return "revealed";
  return typed.length && allCorrect(markVariant(variant, typed, rules)) ? "mended" : "open";
}

export function withDraft(progress, problem, index, text) {
  const { drafts, typed } = standingOf(progress, problem).work;
  const draft = text === (typed[index] ?? "") ? null : text;
  return withWork(progress, problem, { drafts: replaced(drafts, index, draft) });
}

// The answer's mark, and the new progress. What cannot be read is not a try, and stays a draft.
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

// A problem with only written parts has no points. A full rubric is what lets the path go on.
export function withWritten(progress, { problem, variant }, index, answer, complete) {
  const { work, solved } = standingOf(progress, problem);
  const kept = withWork(progress, problem, { written: replaced(work.written, index, answer) });
  const result = { share: 1, newlySolved: true, mistakes: [] };
  return complete && !solved && !variant.parts.length ? withResult(kept, problem, result) : kept;
}
