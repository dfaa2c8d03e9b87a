// Keeps progress in this browser.
//
// A store is given the session. It passes `session.receive` what was saved before or by another
// tab, and tells `session.notify` which notice to show. `save(reason)` follows every change, and the
// reason is "work", "typing" or "moving".

import { merged } from "../progress/progress.js";
import { fromText, toText } from "./encoding.js";

// One entry of localStorage, which a browser may refuse to read or write.
export function storedEntry(name, page) {
  const key = `riskdrill:${name}`;
  return {
    key,
    read() {
      try {
        return fromText(localStorage.getItem(key), page);
      } catch {
        return null;
      }
    },
    write(progress) {
      try {
        if (progress) localStorage.setItem(key, toText(progress));
        else localStorage.removeItem(key);
        return true;
      } catch {
        return false;
      }
    },
  };
}

export function browserStore(page, session) {
  const entry = storedEntry(page.id, page);
  const save = () => {
    session.notify(entry.write(merged(session.progress, entry.read())) ? "browser" : "nowhere");
  };
  session.receive(entry.read());
  for (const { id } of page.earlier) session.receive(storedEntry(id, page).read());
  addEventListener("storage", ({ key }) => key === entry.key && session.receive(entry.read()));
  save();
  return { save };
}
