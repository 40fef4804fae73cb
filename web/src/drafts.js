// Edited shaders, in localStorage. Where that is full or forbidden, they last until the page is left.

const PREFIX = "lightlab draft ";

/** @type {Map<string, string>} */
const unsaved = new Map();

/** @param {BeforeUnloadEvent} event */
const warn = (event) => event.preventDefault();

function stored() {
  try {
    return Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
  } catch {
    return [];
  }
}

export function listDrafts() {
  const drafts = [...new Map([...stored(), ...unsaved])];
  return drafts.map(([key, toml]) => `${key.slice(PREFIX.length)}\n${toml}`).join("\0");
}

/**
 * Gives whether it worked.
 * @param {string} name
 * @param {string} toml Empty to delete it.
 */
export function keepDraft(name, toml) {
  const key = PREFIX + name;
  unsaved.delete(key);
  try {
    if (toml) localStorage.setItem(key, toml);
    else localStorage.removeItem(key);
  } catch {
    if (toml) unsaved.set(key, toml);
  }
  // Only while it is needed, since a listener keeps the page out of some browsers' Back cache.
  if (unsaved.size > 0) addEventListener("beforeunload", warn);
  else removeEventListener("beforeunload", warn);
  return !unsaved.has(key);
}
