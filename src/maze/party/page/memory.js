// What the page remembers. A browser that forbids storage still plays, and forgets on reload.

/** @param {() => Storage} storage */
function memory(storage) {
  return {
    /** @param {string} key @returns {string} */
    get(key) {
      try {
        return storage().getItem(`velodon.${key}`) ?? "";
      } catch {
        return "";
      }
    },
    /** @param {string} key @param {string} value */
    set(key, value) {
      try {
        storage().setItem(`velodon.${key}`, value);
      } catch {
        // Forbidden or full.
      }
    },
  };
}

/** Outlives a reload. Each tab has its own, so two tabs are two players. */
export const tab = memory(() => sessionStorage);
/** Outlives the tab. */
export const browser = memory(() => localStorage);
