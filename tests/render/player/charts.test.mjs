import assert from "node:assert/strict";
import { test } from "node:test";
import { markStates } from "../../../prwidgets/_render/player/marks.js";
import { handlesOf, nearestHandle } from "../../../prwidgets/_render/player/surface.js";
import { Table } from "../../../prwidgets/_render/player/table.js";

const position = ["0", "1", "2"];
const pointerAt = (x, y) => ({ x, y, width: 200, height: 100 });

test("percentages become the data of dots, cursors and cut lines", () => {
  const bars = { x: [0, 0, 5, 5, 10, 10], y: [0, 1, 1, 3, 3, 0] };
  const cut = { lines: ["below", "above"].map((side) => ({ ...bars, side })) };
  const plan = { x: [0, 10], y: [-1, 1], dots: ["a", "b"], cursors: ["c"], cut };
  const slots = { x0: "20", y0: "25", shown0: "visible", shown1: "hidden", cursor0: "40" };
  const [dot, hiddenDot, cursor, lines] = markStates(plan, { ...slots, cut0: "30", cut1: "70" });
  assert.deepEqual([...dot.x, ...dot.y, hiddenDot.x.length], [2, 0.5, 0]);
  assert.deepEqual([...cursor.x], [4, 4]);
  assert.deepEqual([...lines.x[0], ...lines.y[0]], [0, 0, 3, 3, 3, 3, 0, 1, 1, 0, 0, 0]);
  assert.deepEqual([...lines.x[1], ...lines.y[1]], [7, 7, 7, 7, 10, 10, 0, 0, 0, 3, 3, 0]);
});

test("a cursor that is off the axis is not drawn at its end", () => {
  const plan = { x: [0, 10], y: [0, 1], dots: [], cursors: ["c"], cut: null };
  const [cursor] = markStates(plan, { cursor0: "100", cursor_shown0: "hidden" });
  assert.ok(cursor.x.every(Number.isNaN));
});

test("the pointer finds the nearest dot that can be seen", () => {
  const columns = { x0: ["0", "50", "100"], y0: ["0", "50", "100"] };
  const table = new Table({ position, ...columns, shown0: ["hidden", "visible", "visible"] });
  const handles = handlesOf({ table, position: 1, reachable: (stop) => stop });
  assert.equal(nearestHandle(handles, pointerAt(190, 90)).stop, 2);
  assert.equal(nearestHandle(handles, pointerAt(0, 0)).stop, 1);
});

test("of two cursors, the one with the shorter way to go is taken", () => {
  const [low, high] = [0, 1].map((index) => ({
    table: new Table({
      position,
      [`cursor${index}`]: ["0", "50", "100"],
      [`cursor_shown${index}`]: Array(3).fill("visible"),
    }),
    position: 2 * index,
    reachable: (stop) => stop,
  }));
  const handles = [low, high].flatMap(handlesOf);
  assert.equal(nearestHandle(handles, pointerAt(10, 0)).handle.control, low);
  assert.equal(nearestHandle(handles, pointerAt(180, 0)).handle.control, high);
});
