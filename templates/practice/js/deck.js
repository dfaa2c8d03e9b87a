// Lessons, and each problem's variants, are stored gzipped, and unpacked when first opened.

const decks = new Map();

export function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
}

export function deckOf({ index }) {
  if (!decks.has(index)) {
    decks.set(index, unpack(document.getElementById(`deck-${index}`).textContent));
  }
  return decks.get(index);
}
