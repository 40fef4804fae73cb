import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PHONE, Tab, fileAt } from "./tab.js";

/** A lecturer's pages fit without scrolling. */
const TALL = { viewport: { width: 1280, height: 1000 } };
const VERTEX = fileAt("tests/fixtures/class/world.vert");
const ANSWER = fileAt("tests/fixtures/class/world.frag").buffer.toString();
const MARKED = ANSWER.replace("    float lambert", "// YOUR TURN\n$&").replace("    color =", "// END\n$&");

/**
 * @param {Tab} tab
 * @param {string} label
 */
async function save(tab, label) {
  const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.press(label)]);
  return { name: download.suggestedFilename(), buffer: readFileSync(await download.path()) };
}

test("a lecturer sets an exercise, a student hands it in, and the lecturer marks it", async (t) => {
  const lecturer = await Tab.open(t, "", TALL);
  await lecturer.drop(VERTEX, { name: "answer.frag", buffer: Buffer.from(MARKED) });
  await lecturer.rest();
  for (const label of ["More", "Teach", "Title and text"]) await lecturer.press(label);
  await lecturer.page.locator("textarea").fill("Week 3\nWrite <b>both</b> cosines.");
  await lecturer.press("Done");
  const handout = await save(lecturer, "Save their file");
  assert.equal(handout.name, "week-3-for-students.toml");
  assert.ok(handout.buffer.includes("Write <b>both</b> cosines.") && !handout.buffer.includes("dot("));

  const student = await Tab.open(t, "", PHONE);
  await student.drop(handout);
  await student.press("Write the shader");
  await student.control("Status: Your turn");
  await student.page.locator("textarea").fill(ANSWER);
  await student.control("Status: Correct");
  await student.press("Done");
  await student.settings();
  await student.reload();
  const solved = await save(student, "Hand in");

  await lecturer.press("Mark a class");
  await lecturer.drop({ ...solved, name: "ann.toml" }, { ...handout, name: "bob.toml" });
  await lecturer.control("Status: 2 submissions: 1 wrong, 1 correct");
  assert.match((await save(lecturer, "Save CSV")).buffer.toString(), /\nann,correct,.*\r\nbob,wrong,/);
  assert.match((await save(lecturer, "Save report")).buffer.toString(), /<h1>Marks: Week 3<\/h1>/);
});
