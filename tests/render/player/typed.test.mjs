import assert from "node:assert/strict";
import { test } from "node:test";
import { readTyped } from "../../../prwidgets/_render/player/typed.js";

test("numbers are read as people type them", () => {
  const meant = {
    "0,7": "0.7",
    "0,125": "0.125",
    " −1.5 ": "-1.5",
    "1e-3": "1e-3",
    ",5": ".5",
    "1,234.5": "1234.5",
    "1,000,000": "1000000",
    "-∞": "-inf",
  };
  for (const [typed, text] of Object.entries(meant)) assert.deepEqual(readTyped(typed), { text });
});

test("a comma that could be either is not guessed", () => {
  assert.deepEqual(readTyped("1,250"), { problem: "Type either 1.250 or 1250." });
  assert.deepEqual(readTyped("1,250", true), { text: "1250" });
});

test("nothing else passes for a number", () => {
  for (const typed of ["", "0x10", "1.2.3", "1.234,5", "7 0", "70%", "NaN"]) {
    assert.ok("problem" in readTyped(typed), typed);
  }
});
