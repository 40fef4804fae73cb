// The second half of scripts/bench, which says how to call it. docs/performance.md has the method.

import { cpus, loadavg } from "node:os";
import { parseArgs } from "node:util";
import { desktopFrameTimes } from "./desktop.js";
import { describe, geometricMean } from "./figures.js";
import { writeFixtures } from "./fixtures.js";
import { reviewWaits, translationWaits } from "./glsl.js";
import { markingWaits } from "./marking.js";
import { runningWaits } from "./running.js";
import { NETWORKS, browser, distantSite, site } from "./sides.js";
import { stallWaits } from "./stalls.js";
import { browserWaits, coldLessonWaits, commandWaits, controlsWaits, lessonWaits, windowWaits } from "./waits.js";
import { distantFirstFrames, firstFrames, frameTimes, openingTimes } from "./web.js";

/** @typedef {import("./figures.js").Figure} Figure */

/** @type {Record<string, () => Promise<Figure[]>>} */
const CONTESTS = {
  pixel: () => frameTimes("pixel"),
  maps: () => frameTimes("maps"),
  dense: () => frameTimes("dense"),
  dense_model: () => frameTimes("dense_model"),
  shadows: () => frameTimes("shadows"),
  ggx: () => frameTimes("ggx"),
  swarm_2000: () => frameTimes("swarm_2000", 2),
  swarm_20000: () => frameTimes("swarm_20000", 2),
  slow_network: () => distantFirstFrames(NETWORKS.slow),
  fast_network: () => distantFirstFrames(NETWORKS.fast),
  first_frame: () => firstFrames(),
  first_bare: () => firstFrames("bare.html"),
  first_fetch: () => firstFrames("bare.html?module"),
  obj: () => openingTimes("obj"),
  glb: () => openingTimes("glb"),
  glmark2: desktopFrameTimes,
};
const MEANS = { swarm: ["swarm_2000", "swarm_20000"], frames: ["pixel", "maps", "dense", "swarm"] };
/** @type {Record<string, number>} */
const GOALS = {
  pixel: 1.3,
  maps: 1.3,
  dense: 1.5,
  dense_model: 2,
  shadows: 1.5,
  ggx: 1.5,
  swarm: 8,
  frames: 2,
  slow_network: 1.5,
  first_frame: 1.5,
  obj: 3,
  glb: 2,
  glmark2: 2,
};
/** Hand-written pages in Lightlab's place, which show how near the goal any page can come. */
const FLOORS = ["first_bare", "first_fetch"];

/** @type {Record<string, () => AsyncGenerator<[string, Figure]>>} */
const WAITS = {
  browser: browserWaits,
  controls: controlsWaits,
  lessons: lessonWaits,
  cold: coldLessonWaits,
  stalls: stallWaits,
  window: windowWaits,
  commands: commandWaits,
  glsl: translationWaits,
  review: reviewWaits,
  running: runningWaits,
  marking: markingWaits,
};

const { values, positionals } = parseArgs({ options: { json: { type: "boolean" } }, allowPositionals: true });
const print = values.json ? console.error : console.log;
/** @type {Record<string, number>} */
const ratios = {};

/** @param {string[]} cells */
const printRow = (...cells) => print(cells.map((cell, column) => cell.padEnd([13, 22, 22, 7, 0][column])).join(""));

/** @type {(name: string, ratio: number, times?: string[]) => void} */
function record(name, ratio, times = ["", ""]) {
  ratios[name] = ratio;
  const goal = name in GOALS ? `${GOALS[name]}, ${ratio >= GOALS[name] ? "met" : "MISSED"}` : "";
  printRow(name, ...times, ratio.toFixed(2), goal);
}

/** @param {string[]} names */
async function run(names) {
  writeFixtures();
  print(`${cpus().length} × ${cpus()[0].model}, Chromium ${browser.version()}, load ${loadavg()[0]}`);
  print("Milliseconds: the median, and the quartiles in brackets.");
  printRow("", "Lightlab", "Peer", "Ratio", "Goal");
  for (const name of names.filter((name) => name in CONTESTS)) {
    const [ours, theirs] = await CONTESTS[name]();
    record(name, theirs.median / ours.median, [ours, theirs].map(describe));
  }
  for (const [name, parts] of Object.entries(MEANS)) {
    if (parts.every((part) => part in ratios)) record(name, geometricMean(...parts.map((part) => ratios[part])));
  }
  for (const name of names.filter((name) => name in WAITS)) {
    for await (const [label, figure] of WAITS[name]()) print(`${label} `.padEnd(57) + describe(figure));
  }
  const headlines = Object.entries(ratios).filter(([name]) => name in GOALS);
  if (values.json) console.log(JSON.stringify({ ratios: Object.fromEntries(headlines) }));
}

const known = Object.keys({ ...CONTESTS, ...WAITS });
const unknown = positionals.find((name) => !known.includes(name));
try {
  if (unknown) {
    console.error(`error: there is no benchmark '${unknown}'. The benchmarks are: ${known.join(" ")}`);
    process.exitCode = 2;
  } else {
    await run(
      positionals.length > 0
        ? positionals
        : values.json
          ? Object.keys(CONTESTS).filter((name) => !FLOORS.includes(name))
          : known,
    );
  }
} finally {
  await browser.close();
  site.stop();
  distantSite.stop();
}
