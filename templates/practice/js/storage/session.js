// The current progress, and the store that keeps it: browser-store.js or scorm-store.js.
//
// A store has `save(reason)`, which follows every change. The reason is "work", "typing" or
// "moving" (to another screen). The store calls `receive` with progress that it finds, and `notify`
// with the name of the notice in app.html that says whether work is being saved.

import { browserStore } from "./browser-store.js";
import { find, setShown, showOnly } from "../dom.js";
import { merged } from "../progress/merging.js";
import { freshProgress } from "../progress/progress.js";
import { scormStore } from "./scorm-store.js";

const SAVED = ["browser", "course", "course-full"];

export class Session {
  progress = freshProgress();
  lmsScore = 0; // the highest score that the LMS is known to hold
  onUpdate = () => {};
  onReceive = () => {}; // is given the progress as it was before
  #notice = null;
  #worked = false;

  constructor(page) {
    this.store = (page.scorm ? scormStore : browserStore)(page, this);
    addEventListener("beforeunload", (event) => {
      if (this.#worked && !SAVED.includes(this.#notice)) event.preventDefault();
    });
  }

  update(progress, reason = "work") {
    this.progress = progress;
    this.#worked ||= reason !== "moving";
    this.store.save(reason);
    this.onUpdate();
  }

  receive(theirs, lmsScore) {
    const before = this.progress;
    this.progress = merged(before, theirs);
    this.lmsScore = Math.max(this.lmsScore, lmsScore || 0);
    this.onReceive(before);
  }

  notify(notice) {
    if (notice === this.#notice) return;
    this.#notice = notice;
    showOnly(document, "notice", notice);
    setShown(document, {
      alert: !SAVED.includes(notice),
      retry: ["unread", "unsent"].includes(notice),
      finish: ["course", "course-full", "unsent", "unfinished"].includes(notice),
      "start-over": ["browser", "nowhere"].includes(notice),
    });
    find(document, "columns").classList.toggle("unsaved", !SAVED.includes(notice));
  }
}
