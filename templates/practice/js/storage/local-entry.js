// Progress in one entry of localStorage, which a browser may refuse to read or write.

import { fromText, toText } from "./encoding.js";

export class LocalEntry {
  constructor(name, page) {
    this.key = `riskdrill:${name}`;
    this.page = page;
  }

  get text() {
    try {
      return localStorage.getItem(this.key);
    } catch {
      return null;
    }
  }

  read() {
    return fromText(this.text, this.page);
  }

  // Null removes the entry. Returns whether the browser allowed it.
  write(progress) {
    try {
      if (progress) localStorage.setItem(this.key, toText(progress));
      else localStorage.removeItem(this.key);
      return true;
    } catch {
      return false;
    }
  }
}
