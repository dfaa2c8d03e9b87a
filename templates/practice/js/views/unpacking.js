// Lessons, and each problem's variants, are stored gzipped (packing.py) and unpacked when opened.

const packedPools = document.querySelectorAll('script[type="application/gzip;base64"]');
const pools = new Map();

export function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
}

// A promise of all the variants of a problem.
export function poolOf({ index }) {
  if (!pools.has(index)) pools.set(index, unpack(packedPools[index].textContent));
  return pools.get(index);
}
