// One sheet's entries, kept in this browser as { name: text }.

export function draftStore(id) {
  const key = `riskdrill-answers:${id}`;
  return {
    load() {
      try {
        return { ...JSON.parse(localStorage.getItem(key)) };
      } catch {
        return {};
      }
    },
    // Returns false if the browser refuses to store them.
    save(entries) {
      try {
        if (Object.values(entries).some(Boolean))
          localStorage.setItem(key, JSON.stringify(entries));
        else localStorage.removeItem(key);
        return true;
      } catch {
        return false;
      }
    },
    whenChangedElsewhere(react) {
      addEventListener("storage", (event) => event.key === key && react());
    },
  };
}
