// The store of a page outside an LMS. It keeps progress in this browser, shared between its tabs.

import { findAll } from "../dom.js";
import { merged } from "../progress/merging.js";
import { LocalEntry } from "./local-entry.js";

// Shows the link to a kept version 1 page that has progress, and adds that progress to the link.
// version-1-copy.html reads it.
function showEarlierCopies(page) {
  for (const link of findAll(document, "earlier-copy")) {
    const { text } = new LocalEntry(link.dataset.id, page);
    link.hash = `progress=${text}`;
    link.parentElement.hidden = !text;
  }
}

export function browserStore(page, session) {
  const entry = new LocalEntry(page.id, page);
  const save = () => {
    session.notify(entry.write(merged(session.progress, entry.read())) ? "browser" : "nowhere");
  };
  session.receive(entry.read());
  for (const { id } of page.earlier) session.receive(new LocalEntry(id, page).read());
  showEarlierCopies(page);
  addEventListener("storage", ({ key }) => key === entry.key && session.receive(entry.read()));
  save();
  return { save };
}
