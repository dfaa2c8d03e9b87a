// Progress that was stored by a page of format version 1.
//
// That version listed a page's problems by position. `page.earlier` (version_1.py) gives each such
// page's `id`, the `keys` of its problems, and the `edition` that today's numbers would give.

// Version 1's JSON as version 2's.
//
// One edition covered all of a page's numbers, so it cannot say which of them have changed. An
// exam's page keeps its seed, and so nearly all its numbers: there, answers return as drafts.
export function upgradedFromVersion1([, id, edition, current, mistakes, oldRows], page, start) {
  const earlier = page.earlier.find((each) => each.id === id);
  const sameNumbers = edition === earlier.edition;
  const sameSeed = sameNumbers || Boolean(page.exam);
  const rows = {};
  oldRows.forEach(([timesRenewed, best, solved, typed, counted, wasRevealed], index) => {
    const key = earlier.keys[index];
    if (!key || (best === null && !timesRenewed && !typed)) return;
    const problem = page.problems.find((each) => each.key === key);
    const variantIndex = problem ? (start + timesRenewed) % problem.size : 0;
    const work = sameSeed && typed && (sameNumbers ? [typed, counted, []] : [[], [], typed]);
    const revealed = sameSeed && wasRevealed ? 1 << variantIndex : 0;
    rows[key] = [best, solved, problem?.edition, variantIndex, revealed, 0, work];
  });
  const key = earlier.keys[current];
  const tallies = Object.entries(mistakes).map(([title, times]) => [title, [times, null]]);
  const place = rows[key] ? { view: "problem", key } : null;
  return [2, rows, { place, mistakes: Object.fromEntries(tallies) }];
}
