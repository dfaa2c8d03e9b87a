// Keeps progress in this browser. `save` returns the name of the notice to show.

import { fromText, toText } from "./saved.js";

export function browserStore(page) {
  const key = `riskdrill:${page.id}`;
  return {
    learner: "",
    load() {
      try {
        return fromText(localStorage.getItem(key), page);
      } catch {
        return fromText("", page);
      }
    },
    save(progress) {
      try {
        localStorage.setItem(key, toText(progress, page));
        return page.scorm ? "no-course" : "browser";
      } catch {
        return page.scorm ? "no-course" : "nowhere";
      }
    },
    whenChangedElsewhere(react) {
      addEventListener("storage", (event) => event.key === key && react());
    },
  };
}
