// Keeps progress in an LMS, and reports the score. The last write wins there, so the record is read
// before every write, and only what has gained is written.

import { storedEntry } from "./browser-store.js";
import { findLms } from "./scorm-api.js";
import { score } from "../progress/progress.js";
import { fitted, fromText, toText } from "./encoding.js";

const SUSPEND_LIMIT = 4095; // the standard's 4,096, less the space that `nudged` adds
const DELAYS = { typing: 2000, retry: 15000 }; // milliseconds
const [SUSPENDED, RAW] = ["cmi.suspend_data", "cmi.core.score.raw"];
const [STATUS, EXIT] = ["cmi.core.lesson_status", "cmi.core.exit"];

const startOf = (learner) =>
  [...learner].reduce((hash, letter) => (hash * 31 + letter.codePointAt(0)) % 65521, 0);

// Moodle sends a value only when it changes, even if the last sending failed. So a retry commits
// these slightly different values, and then the true ones.
function nudged(values) {
  const changes = {
    [SUSPENDED]: (text) => `${text} `,
    [RAW]: (raw) => (raw + (raw < 100 ? 0.001 : -0.001)).toFixed(3),
    [STATUS]: () => "incomplete",
    [EXIT]: () => "",
  };
  return Object.fromEntries(Object.entries(values).map(([n, value]) => [n, changes[n](value)]));
}

// Some players relaunch completed work for no credit, so it is complete only at full marks.
function statusAfter({ status }, best) {
  if (["completed", "passed"].includes(status)) return status;
  return best < 100 ? "incomplete" : "completed";
}

class ScormStore {
  #unconfirmed = []; // the names of the values whose commit failed
  #tabs = null;
  #backup = null; // this learner's work that the LMS does not hold
  #timer = null;
  #finished = false;

  constructor(lms, page, session) {
    Object.assign(this, { lms, page, session });
    addEventListener("online", () => this.#timer && this.send());
    addEventListener("beforeunload", () => this.#timer && this.send(), { capture: true });
    document.addEventListener("visibilitychange", () => this.#timer && this.send());
    // A page that the browser keeps for its Back button may yet be used again.
    addEventListener("pagehide", ({ persisted }) => {
      this.send();
      if (!persisted && !this.#finished) lms.finish();
    });
    this.send();
  }

  save(reason) {
    if (reason === "work") this.send();
    else if (reason === "typing") this.#timer ??= setTimeout(() => this.send(), DELAYS.typing);
  }

  // Whether the LMS has confirmed it.
  send() {
    if (this.#finished) return true;
    clearTimeout(this.#timer);
    const notice = this.#exchange();
    const failed = ["unread", "unsent"].includes(notice);
    this.#timer = failed ? setTimeout(() => this.send(), DELAYS.retry) : null;
    this.#backup?.write(notice === "course" ? null : this.session.progress);
    this.session.notify(notice);
    return !failed;
  }

  // Browsers may drop what a closing page sends, and some LMSs post a grade only on LMSFinish.
  finish() {
    if (!this.send()) return false;
    this.#finished = this.lms.finish();
    if (!this.#finished) this.session.notify("unfinished");
    return this.#finished;
  }

  #exchange() {
    const { page, session } = this;
    const record = this.lms.record();
    if (!record) return "unread";
    const start = startOf(record.learner);
    const held = fromText(record.suspended, page, start);
    if (!this.#tabs && record.counts) this.#meet(record.learner);
    session.progress = { ...session.progress, start };
    session.receive(held, record.score);
    if (!record.counts) return "no-credit";
    const { progress } = session;
    const best = Math.max(score(progress, page.problems), session.heldScore);
    this.#tabs.postMessage([toText(progress), best]);
    const fit = (place) => fitted({ ...progress, place }, page.problems, SUSPEND_LIMIT);
    const { text, complete } = fit(progress.place);
    const values = {
      [SUSPENDED]: text,
      [RAW]: best,
      [STATUS]: statusAfter(record, best),
      [EXIT]: "suspend",
    };
    const changed = {
      [SUSPENDED]: fit(held?.place).text !== record.suspended,
      [RAW]: best > record.score,
      [STATUS]: values[STATUS] !== record.status,
      [EXIT]: true,
    };
    const due = ([name]) => changed[name] || this.#unconfirmed.includes(name);
    if (!this.#commit(Object.fromEntries(Object.entries(values).filter(due)))) return "unsent";
    return complete ? "course" : "course-full";
  }

  #commit(values) {
    const ready = !this.#unconfirmed.length || this.lms.commit(nudged(values));
    // The true values are set even after a failure, since the player may send them by itself.
    const confirmed = this.lms.commit(values) && ready;
    this.#unconfirmed = confirmed ? [] : Object.keys(values);
    return confirmed;
  }

  // Each tab's player keeps its own copy of the record, so this learner's tabs tell one another.
  #meet(learner) {
    const name = `${this.page.id}:${learner}`;
    this.#tabs = new BroadcastChannel(`riskdrill:${name}`);
    this.#tabs.onmessage = ({ data }) =>
      this.session.receive(fromText(data[0], this.page), data[1]);
    this.#backup = learner ? storedEntry(name, this.page) : null;
    this.session.receive(this.#backup?.read());
  }
}

// With no LMS nothing is stored, since the next person at this browser may be another learner.
export function scormStore(page, session) {
  const lms = findLms();
  if (lms) return new ScormStore(lms, page, session);
  session.notify("no-course");
  return { save() {} };
}
