// Whether the LMS's server can be reached. Moodle confirms a commit that it could not send, so the
// page finds out for itself, by asking for the headers of its own address. No work is sent.

const TIMEOUT = 10000; // milliseconds

export class ScormConnection {
  lost = false;
  #everReached = false; // a player may forbid such requests, and then a failure means nothing

  // Updates `lost`, and returns whether that changed it.
  async check() {
    const request = { method: "HEAD", cache: "no-store", redirect: "manual", keepalive: true };
    const signal = AbortSignal.timeout(TIMEOUT);
    const reached = await fetch(location.href, { ...request, signal }).then(Boolean, () => false);
    const before = this.lost;
    this.#everReached ||= reached;
    this.lost = this.#everReached && !reached;
    return this.lost !== before;
  }
}
