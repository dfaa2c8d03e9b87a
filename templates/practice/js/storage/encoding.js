// Progress as text. It is Base64 because some LMSs mangle quotes and non-ASCII characters.

import { NO_WORK, dealtAgain, freshProgress, hasWork, standingOf } from "../progress/progress.js";

const VERSION = 2;

const workRow = ({ drafts, typed, counted, written }) => [
  typed,
  Array.from(counted, (text, index) => (text && text === typed[index] ? 1 : text)),
  drafts,
  ...written,
];

const standingRow = ({ best, solved, edition, card, spent, stamp, work, before }) => [
  ...[best, solved, edition, card, spent, stamp],
  ...(hasWork(work) || before ? [workRow(work)] : []),
  ...(before ? [before.card, workRow(before.work)] : []),
];

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

function encode({ standings, ...rest }, toRow = standingRow) {
  const json = JSON.stringify([VERSION, mapValues(standings, toRow), rest]);
  const bytes = new TextEncoder().encode(json);
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export const toText = (progress) => encode(progress);

// Ever shorter texts, which give up the oldest answers first and the scores last. A problem whose
// answers are left out gets new numbers, or coming back would give a second first try.
function* shortened(progress, problems) {
  const standings = mapValues(progress.standings, (each) => ({ ...each, before: null }));
  const mock = progress.mock?.handedIn ? null : progress.mock;
  yield encode({ ...progress, standings, mock });
  const oldestFirst = problems
    .filter((problem) => hasWork(standingOf(progress, problem).work))
    .sort((a, b) => standings[a.key].stamp - standings[b.key].stamp);
  for (const { key, size } of oldestFirst) {
    standings[key] = { ...standings[key], ...dealtAgain(standings[key], size) };
    yield encode({ ...progress, standings, mock });
  }
  const bare = { ...progress, standings, mock: null, mistakes: {} };
  yield encode(bare);
  yield encode(bare, ({ best, solved }) => [best, solved]);
}

// The text, and whether all the progress is in it.
export function fitted(progress, problems, limit) {
  const whole = encode(progress);
  if (whole.length <= limit) return { text: whole, complete: true };
  for (const text of shortened(progress, problems)) {
    if (text.length <= limit) return { text, complete: false };
  }
  return { text: encode(freshProgress(progress.start)), complete: false };
}

const texts = (list) => list.map((text) => String(text ?? ""));

const toWork = ([typed, counted, drafts, ...written]) => ({
  drafts,
  written,
  typed: texts(typed),
  counted: texts(counted.map((text, index) => (text === 1 ? typed[index] : text))),
});

function toStanding([best, solved, edition, card = 0, spent = 0, stamp = 0, work, ...before]) {
  const counts = [solved, card, spent, stamp];
  if (!counts.every((n) => Number.isInteger(n) && n >= 0) || !(best >= 0 && best <= 1)) {
    throw new RangeError("not a standing");
  }
  return {
    ...{ best, solved, edition, card, spent, stamp },
    work: work ? toWork(work) : NO_WORK,
    before: before.length ? { card: before[0], work: toWork(before[1]) } : null,
  };
}

// Version 1 listed a page's problems by position. `page.earlier` says which those were, and gives
// the edition that their numbers would have now.
function fromVersion1([id, edition, current, mistakes, rows], page, start) {
  const earlier = page.earlier.find((each) => each.id === id);
  const standings = {};
  rows.forEach(([dealt, best, solved, typed, counted, revealed], index) => {
    const key = earlier.keys[index];
    const problem = page.problems.find((each) => each.key === key);
    if (!key || (best === null && !dealt && !typed)) return;
    const card = problem ? (start + dealt) % problem.size : 0;
    const same = edition === earlier.edition;
    const work = same && typed && [typed, counted, []];
    const spent = same && revealed ? 1 << card : 0;
    standings[key] = toStanding([best, solved, problem?.edition, card, spent, 0, work]);
  });
  const key = earlier.keys[current];
  return {
    ...freshProgress(start),
    place: standings[key] ? { view: "problem", key } : null,
    standings,
    mistakes: mapValues(mistakes, (times) => [times, null]),
  };
}

// Null for text that is damaged, or from another page or a later version.
export function fromText(text, page, start = 0) {
  try {
    const json = new TextDecoder().decode(Uint8Array.from(atob(text), (c) => c.charCodeAt(0)));
    const [version, ...fields] = JSON.parse(json);
    if (version === 1) return fromVersion1(fields, page, start);
    if (version !== VERSION) return null;
    return { ...freshProgress(start), ...fields[1], standings: mapValues(fields[0], toStanding) };
  } catch {
    return null;
  }
}
