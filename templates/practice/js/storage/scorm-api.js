// The SCORM 1.2 API, with each way that a call can fail turned into a plain result.

function apiOf(frame) {
  try {
    return frame.API;
  } catch {
    return undefined; // a frame from another origin
  }
}

const apiAbove = (frame) =>
  frame && (apiOf(frame) ?? (frame.parent === frame ? undefined : apiAbove(frame.parent)));

// HHHH:MM:SS
function timespan(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const fields = [
    Math.min(Math.floor(seconds / 3600), 9999),
    Math.floor(seconds / 60) % 60,
    seconds % 60,
  ];
  return fields.map((field) => String(field).padStart(2, "0")).join(":");
}

class Lms {
  #started = false;

  constructor(api) {
    this.api = api;
  }

  // The reply as text, or null where the call throws.
  #call(name, ...args) {
    try {
      return String(this.api[name](...args) ?? "");
    } catch {
      return null;
    }
  }

  // A failed call returns "", as an empty value does, and sets an error code.
  #get(name) {
    const value = this.#call("LMSGetValue", name);
    return value === "" && Number(this.#call("LMSGetLastError")) ? null : value;
  }

  // What the LMS holds for this learner, or null where that cannot be known.
  record() {
    if (!this.#started) this.#started = this.#call("LMSInitialize", "") === "true";
    const learner = this.#get("cmi.core.student_id");
    const status = this.#get("cmi.core.lesson_status");
    if (learner === null || status === null || !(learner || status)) return null;
    const [suspended, raw] = ["cmi.suspend_data", "cmi.core.score.raw"].map((n) => this.#get(n));
    // Some players report an error for a value that has never been set.
    const untouched = status === "not attempted" && this.#get("cmi.core.entry") === "ab-initio";
    if ((suspended === null || raw === null) && !untouched) return null;
    const forCredit =
      this.#get("cmi.core.credit") !== "no-credit" &&
      !["review", "browse"].includes(this.#get("cmi.core.lesson_mode"));
    return { learner, status, forCredit, suspended: suspended ?? "", score: Number(raw) || 0 };
  }

  // The { id, score } of each objective, or null where the LMS keeps none: they are optional.
  objectives() {
    const count = parseInt(this.#get("cmi.objectives._count"));
    if (Number.isNaN(count)) return null;
    return Array.from({ length: count }, (_, index) => ({
      id: this.#get(`cmi.objectives.${index}.id`),
      score: Number(this.#get(`cmi.objectives.${index}.score.raw`)) || 0,
    }));
  }

  // The next commit sends it. Returns whether the LMS accepted the value.
  setObjective(index, field, value) {
    return this.#call("LMSSetValue", `cmi.objectives.${index}.${field}`, String(value)) === "true";
  }

  // Sets and sends values, given by name. Returns whether the LMS confirmed them all.
  commit(values) {
    // A player need not support these, so refusing them is no failure.
    const optional = {
      "cmi.core.session_time": timespan(performance.now()),
      ...("cmi.core.score.raw" in values && { "cmi.core.score.min": 0, "cmi.core.score.max": 100 }),
    };
    const set = ([name, value]) => this.#call("LMSSetValue", name, String(value));
    Object.entries(optional).forEach(set);
    const replies = [...Object.entries(values).map(set), this.#call("LMSCommit", "")];
    return replies.every((reply) => reply === "true");
  }

  finish() {
    return this.#call("LMSFinish", "") === "true";
  }
}

// The LMS that launched this page, or null.
export function findLms() {
  const api = apiAbove(window) ?? apiAbove(window.top.opener);
  return api ? new Lms(api) : null;
}
