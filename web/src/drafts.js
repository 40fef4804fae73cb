// Edited shaders, in localStorage. Where that is full or forbidden the app holds them, and leaving the page asks first.

const PREFIX = "lightlab draft ";

/** Safari, and every browser on iOS, erases the storage of a site that is not installed after a week without a visit. */
export const forgetsWork = navigator.vendor.startsWith("Apple") && !matchMedia("(display-mode: standalone)").matches;

/** @type {Set<string>} */
const unstored = new Set();

/** @param {BeforeUnloadEvent} event */
const warn = (event) => event.preventDefault();

export function listDrafts() {
  try {
    const drafts = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
    return drafts.map(([key, toml]) => `${key.slice(PREFIX.length)}\n${toml}`).join("\0");
  } catch {
    return "";
  }
}

/**
 * Gives whether it worked.
 * @param {string} name
 * @param {string} toml Empty to delete it.
 */
export function keepDraft(name, toml) {
  unstored.delete(name);
  try {
    if (toml) localStorage.setItem(PREFIX + name, toml);
    else localStorage.removeItem(PREFIX + name);
  } catch {
    if (toml) unstored.add(name);
  }
  // Only while it is needed, since a listener keeps the page out of some browsers' Back cache.
  if (unstored.size > 0) addEventListener("beforeunload", warn);
  else removeEventListener("beforeunload", warn);
  return !unstored.has(name);
}
