// Progress as stored text. Every later release must read it.
//
// The text is JSON in Base64, because some LMSs mangle quotes and non-ASCII characters. The JSON is
// [version, standings, the other fields]. To save room, a standing is a row: see `standingRow`.

import { NO_WORK, freshProgress, hasWork, nextVariant, standingOf } from "../progress/progress.js";
import { upgradedFromVersion1 } from "./version-1.js";

const VERSION = 2;
const SAME_AS_TYPED = 1; // stored in place of a counted answer

const workRow = ({ drafts, typed, counted, written }) => [
  typed,
  Array.from(counted, (text, index) => (text && text === typed[index] ? SAME_AS_TYPED : text)),
  drafts,
  ...written,
];

const standingRow = ({ best, solved, edition, variantIndex, revealed, stamp, work, before }) => [
  ...[best, solved, edition, variantIndex, revealed, stamp],
  ...(hasWork(work) || before ? [workRow(work)] : []),
  ...(before ? [before.variantIndex, workRow(before.work)] : []),
];

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

const mapItems = (mock, change) => mock && { ...mock, items: mock.items.map(change) };

// The stored name of a mock exam item's `variantIndex` is `card`.
const storedItem = ({ variantIndex, ...item }) => ({ ...item, card: variantIndex });
const toItem = ({ card, ...item }) => ({ ...item, variantIndex: card });

export function toText({ standings, ...rest }, toRow = standingRow) {
  const fields = { ...rest, mock: mapItems(rest.mock, storedItem) };
  const json = JSON.stringify([VERSION, mapValues(standings, toRow), fields]);
  const bytes = new TextEncoder().encode(json);
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

// Ever shorter texts, which give up the oldest answers first and the scores last. A problem whose
// answers are left out gets new numbers, or coming back would give a second first try.
function* shorterTexts(progress, problems) {
  const standings = mapValues(progress.standings, (each) => ({ ...each, before: null }));
  const mock = progress.mock?.handedIn ? null : progress.mock;
  yield toText({ ...progress, standings, mock });
  const oldestFirst = problems
    .filter((problem) => hasWork(standingOf(progress, problem).work))
    .sort((a, b) => standings[a.key].stamp - standings[b.key].stamp);
  for (const { key, size } of oldestFirst) {
    standings[key] = { ...standings[key], ...nextVariant(standings[key], size) };
    yield toText({ ...progress, standings, mock });
  }
  const bare = { ...progress, standings, mock: null, mistakes: {} };
  yield toText(bare);
  yield toText(bare, ({ best, solved }) => [best, solved]);
}

// A text of at most `limit` characters, and whether all the progress is in it.
export function toLimitedText(progress, problems, limit) {
  const whole = toText(progress);
  if (whole.length <= limit) return { text: whole, complete: true };
  for (const text of shorterTexts(progress, problems)) {
    if (text.length <= limit) return { text, complete: false };
  }
  return { text: toText(freshProgress(progress.start)), complete: false };
}

const texts = (list) => list.map((text) => String(text ?? ""));

const toWork = ([typed, counted, drafts, ...written]) => ({
  drafts,
  written,
  typed: texts(typed),
  counted: texts(counted.map((text, index) => (text === SAME_AS_TYPED ? typed[index] : text))),
});

function toStanding(row) {
  const [best, solved, edition, variantIndex = 0, revealed = 0, stamp = 0, work, ...before] = row;
  const counts = [solved, variantIndex, revealed, stamp];
  if (!counts.every((n) => Number.isInteger(n) && n >= 0) || !(best >= 0 && best <= 1)) {
    throw new RangeError("not a standing");
  }
  return {
    ...{ best, solved, edition, variantIndex, revealed, stamp },
    work: work ? toWork(work) : NO_WORK,
    before: before.length ? { variantIndex: before[0], work: toWork(before[1]) } : null,
  };
}

// The progress in a text, or null if the text is damaged or from a later version.
export function fromText(text, page, start = 0) {
  try {
    const json = new TextDecoder().decode(Uint8Array.from(atob(text), (c) => c.charCodeAt(0)));
    const stored = JSON.parse(json);
    const [version, rows, fields] =
      stored[0] === 1 ? upgradedFromVersion1(stored, page, start) : stored;
    if (version !== VERSION) return null;
    return {
      ...freshProgress(start),
      ...fields,
      mock: mapItems(fields.mock ?? null, toItem),
      standings: mapValues(rows, toStanding),
    };
  } catch {
    return null;
  }
}
