// The address holds the scene. Opening another adds an entry to the history; adjusting one replaces its entry.

import { app, parcel } from "./app.js";
import { isEmbedded } from "./page.js";
import { draw } from "./screen.js";

/** Milliseconds. Safari throws at 100 changes in 30 seconds. */
const PAUSE = 350;

let timer = 0;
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
    if (!isSame) history[needsEntry ? "pushState" : "replaceState"](withFiles, "", fragment);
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

export function watchAddress() {
  if (location.hash) arrive();
  addEventListener("popstate", () => {
    arrive();
    draw();
  });
}
