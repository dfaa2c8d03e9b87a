// Joining two copies of a student's progress, from two tabs or from a browser and an LMS.

function mergedStanding(mine, theirs) {
  const bests = [mine.best, theirs.best].filter((best) => best !== null);
  return {
    ...(theirs.stamp > mine.stamp ? theirs : mine),
    ...(mine.edition === theirs.edition && { revealed: mine.revealed | theirs.revealed }),
    best: bests.length ? Math.max(...bests) : null,
    solved: Math.max(mine.solved, theirs.solved),
  };
}

// The entries of two objects. `join` gives the value for a key that both have.
function mergedEntries(mine, theirs, join) {
  const all = { ...theirs, ...mine };
  for (const key of Object.keys(theirs)) if (mine[key]) all[key] = join(mine[key], theirs[key]);
  return all;
}

// All that either copy has earned, with the later work on each problem. `theirs` may be null.
// A copy from before Start over was pressed counts for nothing.
export function merged(mine, theirs) {
  if (!theirs || theirs.restarts < mine.restarts) return mine;
  if (theirs.restarts > mine.restarts) return { ...theirs, place: mine.place };
  return {
    ...mine,
    place: mine.place ?? theirs.place,
    read: [...new Set([...theirs.read, ...mine.read])],
    standings: mergedEntries(mine.standings, theirs.standings, mergedStanding),
    mistakes: mergedEntries(mine.mistakes, theirs.mistakes, (a, b) => (b[0] > a[0] ? b : a)),
    mock: theirs.mock?.stamp > (mine.mock?.stamp ?? 0) ? theirs.mock : mine.mock,
  };
}
