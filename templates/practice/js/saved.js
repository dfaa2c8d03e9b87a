// Progress as text. It is Base64 because some LMSs mangle quotes and non-ASCII characters.

import { NO_WORK, dealtAgain, freshProgress } from "./progress.js";

const VERSION = 1;

function encode({ current, standings, mistakes }, page) {
  const rows = standings.map(({ dealt, best, solved, work }) => [
    dealt,
    best,
    solved,
    ...(work === NO_WORK ? [] : [work.typed, work.counted, work.revealed]),
  ]);
  const json = JSON.stringify([VERSION, page.id, page.edition, current, mistakes, rows]);
  return btoa(
    Array.from(new TextEncoder().encode(json), (byte) => String.fromCharCode(byte)).join(""),
  );
}

// Ever smaller forms of the progress. A problem whose answers are left out gets new numbers, or
// coming back would give a second first try.
function* shrinking(progress) {
  const standings = [...progress.standings];
  yield progress;
  for (let step = 1; step <= standings.length; step++) {
    const index = (progress.current + step) % standings.length;
    if (standings[index].work === NO_WORK) continue;
    standings[index] = dealtAgain(standings[index]);
    yield { ...progress, standings };
  }
  for (let kept = standings.length; kept >= 0; kept--) {
    yield { ...progress, standings: standings.slice(0, kept), mistakes: {} };
  }
}

export function toText(progress, page, limit = Infinity) {
  for (const smaller of shrinking(progress)) {
    const text = encode(smaller, page);
    if (text.length <= limit) return text;
  }
  return "";
}

const texts = (list) => list.map((text) => String(text ?? ""));

// Answers belong to one edition of the page's numbers. Scores outlast it.
function toStanding([dealt, best, solved, typed, counted, revealed], sameEdition) {
  if (![dealt, solved].every((n) => Number.isInteger(n) && n >= 0) || !(best >= 0 && best <= 1)) {
    throw new RangeError("not a standing");
  }
  const kept = typed && sameEdition;
  const work = kept ? { typed: texts(typed), counted: texts(counted), revealed } : NO_WORK;
  return { dealt, best, solved, work };
}

// Text from another page, another version or nowhere gives a fresh start.
export function fromText(text, page) {
  const fresh = freshProgress(page.points.length);
  try {
    const json = new TextDecoder().decode(Uint8Array.from(atob(text), (c) => c.charCodeAt(0)));
    const [version, id, edition, current, mistakes, rows] = JSON.parse(json);
    if (version !== VERSION || id !== page.id || !fresh.standings[current]) return fresh;
    const standings = fresh.standings.map((untouched, index) =>
      rows[index] ? toStanding(rows[index], edition === page.edition) : untouched,
    );
    return { current, standings, mistakes: { ...mistakes } };
  } catch {
    return fresh;
  }
}
