import assert from "node:assert/strict";
import { test } from "node:test";
import { endMeant, wireGestures } from "../../../prwidgets/_render/player/gestures.js";
import { stopTheClock } from "./clock.mjs";

/** Give a function that sends a pointer's event to an area, and the list of what came of them. */
function area(pointerType) {
  const [root, seen] = [new EventTarget(), []];
  Object.assign(root, {
    isConnected: true,
    closest: () => root,
    setPointerCapture() {},
    getBoundingClientRect: () => ({ left: 0, top: 0, width: 100, height: 100 }),
  });
  wireGestures(root, "", {
    point: (_, pointer) => seen.push(pointer ? `read ${pointer.x}` : "gone"),
    grab: () => (pointer) => seen.push(`move ${pointer.x}`),
  });
  const send = (kind, clientX, clientY = 50) => {
    const fields = { pointerType, pointerId: 1, isPrimary: true, button: 0, clientX, clientY };
    root.dispatchEvent(Object.assign(new Event(`pointer${kind}`), fields));
  };
  return [send, seen];
}

const CASES = {
  "a mouse reads, and moves from its press on": [
    "mouse",
    "move 10, down 10, move 11, up 11, out 11",
    "read 10, move 10, move 11, gone",
  ],
  "a tap moves, and its values stay": ["touch", "down 10, up 10, out 10", "read 10, move 10"],
  "a finger drags sideways": ["touch", "down 10, move 12, move 30, up 30", "read 10, move 30"],
  "a finger that scrolls moves nothing": [
    "touch",
    "down 10, move 19 90, cancel 19",
    "read 10, gone",
  ],
};
for (const [name, [pointerType, events, expected]] of Object.entries(CASES)) {
  test(name, (context) => {
    const [tick, [send, seen]] = [stopTheClock(context), area(pointerType)];
    for (const event of events.split(", ")) {
      const [kind, ...place] = event.split(" ");
      send(kind, ...place.map(Number));
    }
    tick(5000);
    assert.equal(seen.join(", "), expected);
  });
}

test("a finger that rests reads at once, and moves only when it lifts", (context) => {
  const [tick, [send, seen]] = [stopTheClock(context), area("touch")];
  send("down", 10);
  tick(5000);
  assert.deepEqual(seen, ["read 10"]);
  send("up", 10);
  assert.deepEqual(seen, ["read 10", "move 10"]);
});

test("of two ends in one place, the direction of a drag picks one", () => {
  assert.deepEqual(
    [-1, 0, 1].map((direction) => endMeant([50, 52], 55, direction)),
    [0, null, 1],
  );
  assert.deepEqual([endMeant([50, 50], 10, 0), endMeant([20, 80], 70, -1)], [0, 1]);
});
