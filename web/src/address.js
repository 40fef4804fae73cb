// The address holds the scene. Opening another adds an entry to the history; adjusting one replaces its entry.

import { app, parcel } from "./app.js";
import { isEmbedded } from "./page.js";
import { draw } from "./screen.js";

/** Milliseconds. Safari throws at 100 changes in 30 seconds. */
const PAUSE = 350;

/** In sessionStorage: the address that the page was left with, and what it was about to become. */
const LAST_WORD = "lightlab last address";

let timer = 0;
let isLeaving = false;
let needsEntry = false;
/** The scene that is opening came from the address, so it has its entry already. */
let isArriving = false;

/** @param {number} isAnother */
export function sceneChanged(isAnother) {
  needsEntry ||= Boolean(isAnother) && !isArriving;
  isArriving = false;
  // A frame shares its history with the page around it.
  if (isEmbedded) return;
  timer ||= window.setTimeout(() => {
    timer = 0;
    app.record_scene();
  }, PAUSE);
}

/**
 * @param {string} fragment
 * @param {string} withFiles The whole scene, if it names local files.
 */
export function record(fragment, withFiles) {
  const isSame = fragment === location.hash && withFiles === history.state;
  try {
    if (isLeaving) sessionStorage.setItem(LAST_WORD, JSON.stringify([location.hash, fragment, withFiles]));
    else if (!isSame) history[needsEntry ? "pushState" : "replaceState"](withFiles, "", fragment);
  } catch (refusal) {
    // Browsers have limits of their own, none of which should stop the app.
    console.warn(refusal);
  }
  needsEntry = isArriving = false;
}

function arrive() {
  // Also mends the address if the link turns out to be broken.
  sceneChanged(0);
  [needsEntry, isArriving] = [false, true];
  const isRecorded = typeof history.state === "string";
  app.visit(parcel(location.hash || "#"), parcel(isRecorded ? history.state : ""), isRecorded);
}

/** A reload has taken its address before the page hears of it, and that may be a few keystrokes old. */
function leave() {
  isLeaving = true;
  app.record_scene();
  isLeaving = false;
}

function catchUp() {
  try {
    const [stale, fragment, withFiles] = JSON.parse(sessionStorage.getItem(LAST_WORD) ?? "[]");
    sessionStorage.removeItem(LAST_WORD);
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    if (stale === location.hash && visit.type !== "navigate") history.replaceState(withFiles, "", fragment);
  } catch {
    // With storage switched off, the address is all that there is.
  }
}

export function watchAddress() {
  if (!isEmbedded) {
    catchUp();
    addEventListener("pagehide", leave);
  }
  if (location.hash) arrive();
  addEventListener("popstate", () => {
    arrive();
    draw();
  });
}
