import assert from "node:assert/strict";
import { test } from "node:test";
import { sharedInPage } from "../../../prwidgets/_render/player/channel.js";
import { SavedControl } from "../../../prwidgets/_render/player/control.js";
import { Player } from "../../../prwidgets/_render/player/player.js";
import { Table } from "../../../prwidgets/_render/player/table.js";
import { stopTheClock } from "./clock.mjs";

const TABLE = new Table({ position: ["0.1", "0.5", "0.9"], tp: ["9", "5", "1"] });

/** Make a panel whose controls the kernel has at 0.5, and which leaves when the test ends. */
function panel(context, channels, ControlClass, { stops = "own", awaited = [] } = {}) {
  const controls = channels.map((channel) => ({ channel, stops }));
  const sent = [];
  const wiring = { model: "model", controls, awaited, hasDependentTables: controls.length > 1 };
  const player = new Player(wiring, (message) => sent.push(message), ControlClass);
  player.takeTables(controls.map(() => TABLE));
  player.takeFrame({ slots: { tp: "5", note: "kept" }, positions: controls.map(() => "0.5") });
  context.after(() => player.leave());
  return { player, sent, control: player.controls[0] };
}

test("a move plays at once in the panels of its control, and in no other", (context) => {
  stopTheClock(context);
  const [moved, same, other] = [["a"], ["a"], ["b"]].map((controls) => panel(context, controls));
  moved.control.goToStop(2);
  assert.deepEqual(same.player.slots, { tp: "1", position: "0.9", note: "kept" });
  assert.equal(other.player.slots.tp, "5");
  const [{ id, ...message }] = moved.sent;
  assert.deepEqual(message, { action: "move", value: "0.9", revision: 0, channel: "a" });
  assert.deepEqual(same.sent, []);
});

for (const kernelMovesMarks of [false, true]) {
  test(`moves go at once only if the kernel moves the marks: ${kernelMovesMarks}`, (context) => {
    stopTheClock(context);
    sharedInPage.prwidgetsKernelMovesMarks = kernelMovesMarks;
    context.after(() => Object.assign(sharedInPage, { prwidgetsKernelMovesMarks: false }));
    const [{ player, control, sent }] = [panel(context, ["a"]), panel(context, ["a"])];
    control.goToStop(2);
    player.acknowledge({ id: sent[0].id, revisions: [0] });
    control.goToStop(0);
    assert.equal(sent.length, kernelMovesMarks ? 2 : 1);
  });
}

test("a late frame does not pull a move back, and the answer ends it", (context) => {
  stopTheClock(context);
  const { player, control, sent } = panel(context, ["a"]);
  control.goToStop(2);
  player.takeFrame({ slots: { tp: "late" }, positions: ["0.1"], revisions: [0] });
  assert.equal(player.slots.tp, "1");
  player.takeFrame({ slots: { tp: "exact" }, positions: ["0.9"], revisions: [0] });
  player.acknowledge({ id: sent[0].id, revisions: [0] });
  assert.equal(player.slots.tp, "exact");
});

test("Python wins over a move under way", (context) => {
  const tick = stopTheClock(context);
  const { player, control, sent } = panel(context, ["a"]);
  control.goToStop(2);
  control.goToStop(0);
  player.takeFrame({ slots: { tp: "Python's" }, positions: ["inf"], revisions: [1] });
  tick(5000);
  assert.deepEqual([player.slots.tp, control.position], ["Python's", Number.POSITIVE_INFINITY]);
  assert.equal(sent.length, 1);
});

test("a number typed between stops waits for the kernel", (context) => {
  stopTheClock(context);
  const { player, control } = panel(context, ["a"]);
  control.goToTyped("0.3");
  assert.deepEqual([player.isWaiting, player.slots.position], [true, "0.3"]);
  control.goToTyped("0.90");
  assert.deepEqual([player.isWaiting, player.slots.tp], [false, "1"]);
});

test("two moves that depend on each other wait for the kernel", (context) => {
  stopTheClock(context);
  const { player, sent } = panel(context, ["low", "high"]);
  player.controls[1].goToStop(2);
  assert.deepEqual([player.isWaiting, sent[0].channel], [false, "high"]);
  player.controls[0].goToStop(0);
  assert.equal(player.isWaiting, true);
});

test("a panel that the kernel could not update plays nothing", (context) => {
  stopTheClock(context);
  const { player, control } = panel(context, ["a"]);
  player.updateFault = "It failed";
  control.goToStop(0);
  assert.equal(player.slots.tp, "5");
});

test("a saved page goes to the nearest stop, and says so", (context) => {
  stopTheClock(context);
  const { player, control } = panel(context, ["a"], SavedControl);
  assert.match(control.goToTyped("0.8"), /no counts for 0.8/);
  assert.equal(player.slots.tp, "1");
  assert.deepEqual([control.goToTyped("0.5"), player.moves], ["", []]);
});

test("in a saved page, moving one dependent control puts the other back", (context) => {
  stopTheClock(context);
  const { player } = panel(context, ["low", "high"], SavedControl);
  player.moveOneAtATime();
  player.controls[0].goToStop(0);
  player.controls[1].goToStop(2);
  assert.deepEqual(
    player.controls.map(({ position }) => position),
    [0.5, 0.9],
  );
});

test("a list of rows, and a group with other stops, wait for a move to be answered", (context) => {
  stopTheClock(context);
  const { player, control, sent } = panel(context, ["a"]);
  const rows = panel(context, [], undefined, { awaited: ["a"] }).player;
  const group = panel(context, ["a"], undefined, { stops: "the group's" }).player;
  control.goToStop(2);
  assert.deepEqual([player.isWaiting, rows.isWaiting, group.isWaiting], [false, true, true]);
  assert.deepEqual([group.slots.tp, group.slots.position], ["5", "0.9"]);
  player.acknowledge({ id: sent[0].id, revisions: [0] });
  assert.deepEqual([rows.isWaiting, group.isWaiting], [false, false]);
});

test("a press is unanswered until the kernel has dealt with the latest", (context) => {
  const { player, sent } = panel(context, []);
  for (const value of ["1", "2"]) player.press({ action: "page", value });
  player.acknowledge({ id: sent[0].id, revisions: [] });
  assert.notEqual(player.unansweredPress, "");
  player.acknowledge({ id: sent[1].id, revisions: [] });
  assert.equal(player.unansweredPress, "");
});
