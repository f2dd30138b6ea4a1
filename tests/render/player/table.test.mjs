import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { Table } from "../../../prwidgets/_render/player/table.js";

const table = new Table({ position: ["0.0", "0.25", "0.5", "1.0"], tp: ["9", "7", "4", "0"] });

test("a frame holds every slot at one stop", () => {
  assert.deepEqual(table.at(2), { position: "0.5", tp: "4" });
});

test("the nearest stop is the shorter number when two are as near", () => {
  assert.deepEqual(
    [-5, 0.2, 0.375, 7].map((value) => table.nearestTo(value)),
    [0, 1, 2, 3],
  );
});

test("a step from between stops lands on the next one", () => {
  assert.deepEqual(
    [1, -1, 10, -10].map((steps) => table.stepFrom(0.3, steps)),
    [2, 1, 3, 0],
  );
});

test("there is no step past either end", () => {
  assert.deepEqual([table.stepFrom(1, 1), table.stepFrom(-2, -1)], [null, null]);
  assert.equal(table.stepFrom(Number.POSITIVE_INFINITY, -1), 3);
});

test("tables unpack from what Python sends", async () => {
  const [first, second] = await Table.unpack(gzipSync('[{"position":["1","2"]},{"n":["≥"]}]'));
  assert.deepEqual([first.stops, second.at(0)], [[1, 2], { n: "≥" }]);
});
