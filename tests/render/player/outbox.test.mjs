import assert from "node:assert/strict";
import { test } from "node:test";
import { Outbox } from "../../../prwidgets/_render/player/outbox.js";
import { stopTheClock } from "./clock.mjs";

function setUp(context, spacing) {
  const [outbox, sent, tick] = [new Outbox(), [], stopTheClock(context)];
  const post = (value) => outbox.post((id) => sent.push({ id, value }), spacing);
  return { outbox, sent, tick, post, values: () => sent.map(({ value }) => value) };
}

test("while one message is unanswered, only the latest waits", (context) => {
  const { outbox, sent, post, values } = setUp(context, 0);
  for (const value of [1, 2, 3]) post(value);
  assert.deepEqual(values(), [1]);
  assert.equal(outbox.acknowledge(sent[0].id), false);
  assert.deepEqual(values(), [1, 3]);
  assert.equal(outbox.acknowledge(sent[0].id), false);
  assert.equal(outbox.acknowledge(sent[1].id), true);
});

test("messages keep their spacing unless they are flushed", (context) => {
  const { outbox, sent, tick, post, values } = setUp(context, 300);
  post(1);
  outbox.acknowledge(sent[0].id);
  post(2);
  tick(299);
  assert.deepEqual(values(), [1]);
  tick(1);
  post(3);
  assert.deepEqual(values(), [1, 2]);
  outbox.flush();
  assert.deepEqual(values(), [1, 2, 3]);
});

test("a lost message does not hold the next back for ever", (context) => {
  const { tick, post, values } = setUp(context, 0);
  post(1);
  post(2);
  tick(2000);
  assert.deepEqual(values(), [1, 2]);
});
