// The elements of index.html, and the cover that speaks when the app cannot.

/**
 * @template {HTMLElement} [Element=HTMLElement]
 * @param {string} selector
 * @returns {Element}
 */
export const find = (selector) => /** @type {Element} */ (document.querySelector(selector));

/** @type {HTMLCanvasElement} */
export const canvas = find("canvas");
const query = new URLSearchParams(location.search);
export const isEmbedded = query.has("embed");
export const embedsHandles = query.get("embed") === "handles";

/** A short wait shows nothing: the sign's font and motion would slow the start. */
const waiting = setTimeout(() => (find("#cover").hidden = false), 400);

/**
 * @param {string} title
 * @param {string} advice
 */
export function showCover(title, advice, detail = "") {
  clearTimeout(waiting);
  Object.assign(find("#cover"), { hidden: false, className: "" });
  find("#cover h1").textContent = title;
  find("#cover p").textContent = advice;
  find("#cover pre").textContent = detail;
  Object.assign(find("#cover button"), { hidden: false, onclick: () => location.reload() });
}

/** The sign of life moves to where the controls will be. An embedded scene has none to wait for. */
export function setCoverAside() {
  if (isEmbedded) return hideCover();
  find("#cover").classList.add("aside");
  find("#cover p").textContent = "Loading the controls…";
}

export function hideCover() {
  clearTimeout(waiting);
  find("#cover").hidden = true;
}
