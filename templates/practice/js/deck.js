// A problem's variants are stored gzipped, and unpacked when it is first opened.

const decks = new Map();

function unpack(index) {
  const packed = atob(document.getElementById(`deck-${index}`).textContent);
  const bytes = new Response(Uint8Array.from(packed, (character) => character.charCodeAt(0)));
  return new Response(bytes.body.pipeThrough(new DecompressionStream("gzip"))).json();
}

export function unpacked(index) {
  if (!decks.has(index)) decks.set(index, unpack(index));
  return decks.get(index);
}

// Each learner starts at a place of their own, so that neighbours have different numbers.
export function deal(deck, dealt, learner) {
  const start = [...learner].reduce(
    (hash, letter) => (hash * 31 + letter.codePointAt(0)) % 65521,
    0,
  );
  return deck[(start + dealt) % deck.length];
}
