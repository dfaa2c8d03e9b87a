// The store of a SCORM package. It keeps progress in the LMS, and reports the score.
//
// SCORM has no locks. Each launch works on its own copy of the learner's record, and the last write
// wins. So a value is written only when it has gained, and there are three ways to get back what
// another launch has overwritten: tabs tell one another, each browser keeps a copy for its next
// launch, and each problem's score is stored apart (scorm-objectives.js).

import { score } from "../progress/progress.js";
import { fromText, toLimitedText, toText } from "./encoding.js";
import { LocalEntry } from "./local-entry.js";
import { findLms } from "./scorm-api.js";
import { ScormConnection } from "./scorm-connection.js";
import { ScormObjectives } from "./scorm-objectives.js";

const SUSPEND_LIMIT = 4095; // the standard's 4,096, less the space that `slightlyChanged` adds
const DELAYS = { typing: 2000, retry: 15000 }; // milliseconds
const [SUSPENDED, RAW] = ["cmi.suspend_data", "cmi.core.score.raw"];
const [STATUS, EXIT] = ["cmi.core.lesson_status", "cmi.core.exit"];

// Where in each pool a learner starts: a hash of their ID.
const startOf = (learner) =>
  [...learner].reduce((hash, letter) => (hash * 31 + letter.codePointAt(0)) % 65521, 0);

// Moodle sends a value only when it changes, even if the last sending failed. So a retry commits
// these slightly different values, and then the true ones.
function slightlyChanged(values) {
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
  #timer = null; // set while a send is due
  #finished = false;
  #connection = new ScormConnection();
  #checking = null; // the check of the connection that follows the latest commit
  // These are set once the record has been read, in a launch that earns credit.
  #tabs = null;
  #objectives = null;
  #copy = null; // all this learner's progress in this browser
  #unsent = null; // the same, but only while the LMS does not hold it all

  constructor(lms, page, session) {
    Object.assign(this, { lms, page, session });
    addEventListener("online", () => this.#timer && this.send());
    addEventListener("beforeunload", () => this.#timer && this.send(), { capture: true });
    document.addEventListener("visibilitychange", () => this.#timer && this.send());
    // A page that the browser keeps for its Back button may yet be used again.
    addEventListener("pagehide", ({ persisted }) => {
      this.send();
      if (persisted || this.#finished) return;
      lms.finish();
      this.#finished = true; // leaving cancels the check of the connection, which is no failure
    });
    this.send();
  }

  save(reason) {
    if (reason === "work") this.send();
    else if (reason === "typing") this.#timer ??= setTimeout(() => this.send(), DELAYS.typing);
  }

  // Reads the record, and writes what has gained. Returns false if the LMS failed.
  send() {
    if (this.#finished) return true;
    clearTimeout(this.#timer);
    const notice = this.#readAndWrite();
    const failed = ["unread", "unsent"].includes(notice);
    this.#timer = failed ? setTimeout(() => this.send(), DELAYS.retry) : null;
    this.#copy?.write(this.session.progress);
    this.#unsent?.write(notice === "course" ? null : this.session.progress);
    this.session.notify(notice);
    return !failed;
  }

  // Browsers may drop what a closing page sends, and some LMSs post a grade only on LMSFinish.
  async finish() {
    if (!this.send()) return false;
    await this.#checking;
    if (this.#connection.lost) return false;
    this.#finished = this.lms.finish();
    if (!this.#finished) this.session.notify("unfinished");
    return this.#finished;
  }

  // Returns the name of the notice to show.
  #readAndWrite() {
    const { page, session } = this;
    const record = this.lms.record();
    if (!record) return "unread";
    const start = startOf(record.learner);
    const held = fromText(record.suspended, page, start);
    if (!this.#tabs && record.forCredit) this.#openOtherCopies(record);
    session.progress = { ...session.progress, start };
    // Of two copies with the same stamp the first is kept, and the LMS's may lack some answers.
    for (const entry of [this.#unsent, this.#copy]) session.receive(entry?.read());
    session.receive(held, record.score);
    if (!record.forCredit) {
      // Moodle turns "not attempted" into "completed" at the end of a preview, and then gives no
      // credit for later launches.
      if (record.status === "not attempted") this.lms.commit({ [STATUS]: "browsed" });
      return "no-credit";
    }
    session.receive(this.#objectives.read(start));
    return this.#write(record, held?.place);
  }

  // Moving to another screen is no reason to overwrite the record, so the progress is compared with
  // the record as if it were still at `heldPlace`.
  #write(record, heldPlace) {
    const { problems } = this.page;
    const { progress, lmsScore } = this.session;
    const best = Math.max(score(progress, problems), lmsScore);
    this.#tabs.postMessage([toText(progress), best]);
    this.#objectives.write(progress);
    const textAt = (place) => toLimitedText({ ...progress, place }, problems, SUSPEND_LIMIT);
    const { text, complete } = textAt(progress.place);
    const values = {
      [SUSPENDED]: text,
      [RAW]: best,
      [STATUS]: statusAfter(record, best),
      [EXIT]: "suspend",
    };
    const changed = {
      [SUSPENDED]: textAt(heldPlace).text !== record.suspended,
      [RAW]: best > record.score,
      [STATUS]: values[STATUS] !== record.status,
      [EXIT]: true,
    };
    const due = ([name]) => changed[name] || this.#unconfirmed.includes(name);
    if (!this.#commit(Object.fromEntries(Object.entries(values).filter(due)))) return "unsent";
    return complete ? "course" : "course-full";
  }

  #commit(values) {
    const ready = !this.#unconfirmed.length || this.lms.commit(slightlyChanged(values));
    // The true values are set even after a failure, since the player may send them by itself.
    const confirmed = this.lms.commit(values) && ready && !this.#connection.lost;
    this.#unconfirmed = confirmed ? [] : Object.keys(values);
    this.#checking = this.#checkConnection(Object.keys(values));
    return confirmed;
  }

  // Sends again when the connection is lost, which shows the notice, and when it comes back.
  async #checkConnection(committedNames) {
    const changed = await this.#connection.check();
    if (this.#connection.lost) this.#unconfirmed.push(...committedNames);
    if (changed) this.send();
  }

  #openOtherCopies({ learner, suspended }) {
    const { lms, page, session } = this;
    const name = `${page.id}:${learner}`;
    this.#tabs = new BroadcastChannel(`riskdrill:${name}`);
    this.#tabs.onmessage = ({ data }) => session.receive(fromText(data[0], page), data[1]);
    this.#objectives = new ScormObjectives(lms, page.problems);
    if (!learner) return;
    this.#unsent = new LocalEntry(name, page);
    this.#copy = new LocalEntry(`copy:${name}`, page);
    // An empty record is a new attempt, or one that a teacher has reset.
    if (!suspended) this.#copy.write(null);
  }
}

// With no LMS nothing is stored, since the next person at this browser may be another learner.
export function scormStore(page, session) {
  const lms = findLms();
  if (lms) return new ScormStore(lms, page, session);
  session.notify("no-course");
  return { save() {} };
}
