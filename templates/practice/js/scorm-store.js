// Keeps progress in an LMS, through SCORM 1.2, and reports the score.

import { score } from "./progress.js";
import { fromText, toText } from "./saved.js";

const SUSPEND_LIMIT = 4096;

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

const succeeded = (reply) => String(reply) === "true";

// Null where no LMS answers.
export function scormStore(page) {
  const api = apiAbove(window) ?? apiAbove(window.top.opener);
  if (!api || !succeeded(api.LMSInitialize(""))) return null;
  const get = (name) => String(api.LMSGetValue(name) ?? "");
  const commit = (values) => {
    const all = {
      ...values,
      "cmi.core.exit": "suspend",
      "cmi.core.session_time": timespan(performance.now()),
    };
    const replies = Object.entries(all).map(([name, value]) =>
      api.LMSSetValue(name, String(value)),
    );
    return [...replies, api.LMSCommit("")].every(succeeded);
  };
  // The last write wins in an LMS, so nothing lower than what it holds is ever written.
  const earlierScore = Number(get("cmi.core.score.raw")) || 0;
  const finishedEarlier = ["completed", "passed"].includes(get("cmi.core.lesson_status"));
  const finish = () => {
    removeEventListener("pagehide", leave);
    api.LMSFinish("");
  };
  // A page that the browser keeps for its Back button may yet be used again.
  const leave = ({ persisted }) => {
    commit({});
    if (!persisted) finish();
  };
  addEventListener("pagehide", leave);
  return {
    learner: get("cmi.core.student_id"),
    load: () => fromText(get("cmi.suspend_data"), page),
    save(progress) {
      const tried = progress.standings.map(({ best }) => best !== null);
      const values = {
        "cmi.suspend_data": toText(progress, page, SUSPEND_LIMIT),
        ...(tried.includes(true) && {
          "cmi.core.score.min": 0,
          "cmi.core.score.max": 100,
          "cmi.core.score.raw": Math.max(score(progress, page.points), earlierScore),
        }),
        ...(!finishedEarlier && {
          "cmi.core.lesson_status": tried.includes(false) ? "incomplete" : "completed",
        }),
      };
      return commit(values) ? "course" : "unsent";
    },
    finish,
    whenChangedElsewhere() {},
  };
}
