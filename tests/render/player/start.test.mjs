// A widget's start, with the kernel's messages, the unpacking of tables and the user in any order.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { sharedInPage } from "../../../prwidgets/_render/player/channel.js";
import { watchConnection } from "../../../prwidgets/_render/player/connection.js";
import { KernelLink } from "../../../prwidgets/_render/player/link.js";
import { Table } from "../../../prwidgets/_render/player/table.js";
import { stopTheClock } from "./clock.mjs";

const STOPS = ["0.1", "0.5", "0.9"];
const WIRING = {
  model: "model",
  controls: [{ channel: "t", stops: "t" }],
  awaited: [],
  hasDependentTables: false,
};
const countAt = (position, build) => `${position} of build ${build}`;
const microtasks = () => new Promise(setImmediate);

/** Give a seeded function that picks one of some things. */
function picker(seed) {
  let state = seed;
  return (things) => {
    state = (state * 48271 + 11) % 2147483647;
    return things[Math.floor(state / 7) % things.length];
  };
}

/** What PanelView does, for a panel with one control and one count. */
class Kernel {
  position = "0.5";
  revision = 0;
  build = 1;
  isAsleep = false;
  isProvisional = false;
  toPage = [];

  get traits() {
    const { position, revision, build, isProvisional } = this;
    const table = { position: STOPS, count: STOPS.map((stop) => countAt(stop, build)) };
    return {
      _build: build,
      _fault: "",
      _frame: {
        slots: { position, count: countAt(position, build) },
        positions: [position],
        revisions: [revision],
        build,
        isProvisional,
      },
      _is_asleep: this.isAsleep,
      _is_hidden: false,
      _markup: `markup ${build}`,
      _replaced: "",
      _tables: gzipSync(JSON.stringify([table])),
      _wiring: WIRING,
    };
  }

  send(...names) {
    const all = Object.entries(this.traits);
    const sent = all.filter(([name]) => !names.length || names.includes(name));
    this.toPage.push({ traits: Object.fromEntries(sent) });
  }

  setThreshold(position) {
    Object.assign(this, { position, revision: this.revision + 1 });
    this.send("_frame");
  }

  setBaseRate() {
    this.build += 1;
    this.send("_frame", "_build", "_markup", "_tables", "_wiring");
  }

  /** Send one change of a burst, and hold the next back until the page asks. */
  burst(position) {
    this.isProvisional = true;
    this.send("_frame");
    Object.assign(this, { position, revision: this.revision + 1 });
  }

  receive({ id, action, value, revision }) {
    if (action === "move" && revision === this.revision) this.position = value;
    if (action === "sleep") this.isAsleep = value;
    this.isProvisional = false;
    if (action === "resend" && value !== this.build) this.send();
    else this.send("_frame", "_is_asleep");
    if (id) this.toPage.push({ answer: { id, revisions: [this.revision] } });
  }
}

/** A host's model. Like Jupyter's, it takes an equal value without announcing a change. */
class Model {
  listeners = [];
  toKernel = [];

  constructor(traits, pick) {
    Object.assign(this, { traits, pick });
  }

  get = (name) => this.traits[name];
  on = (event, listener) => this.listeners.push([event, listener]);
  send = (message) => this.toKernel.push(message);

  emit(event, content) {
    for (const [name, listener] of this.listeners) if (name === event) listener(content);
  }

  take({ traits, answer }) {
    if (answer) return this.emit("msg:custom", answer);
    const names = Object.keys(traits);
    // The traits of one message are set and announced one by one, in any order.
    while (names.length) {
      const [name] = names.splice(names.indexOf(this.pick(names)), 1);
      const isEqual = JSON.stringify(traits[name]) === JSON.stringify(this.traits[name]);
      this.traits[name] = traits[name];
      if (!isEqual) this.emit(`change:${name}`);
    }
  }
}

/** Let a test say when each unpacking of tables ends. */
function delayUnpacking({ mock }) {
  const unpack = Table.unpack;
  const waiting = [];
  mock.method(Table, "unpack", (packed) => {
    const unpacked = unpack(packed);
    return new Promise((resolve) => waiting.push(async () => resolve(await unpacked)));
  });
  return waiting;
}

function setUp(context, seed) {
  const tick = stopTheClock(context);
  sharedInPage.prwidgetsUpdateDueAt = 0;
  const [pick, kernel, unpacking] = [picker(seed), new Kernel(), delayUnpacking(context)];
  const model = new Model(kernel.traits, pick);
  const page = { link: null, markup: null, drawn: [] };
  const showing = { replace: (markup) => Object.assign(page, { markup }) };
  const start = () => {
    if (page.link) return;
    page.link = new KernelLink(model);
    context.after(() => page.link.close());
    watchConnection(model, page.link);
    page.link.queue.then(() => {
      const { player } = page.link;
      showing.replace(page.link.taken._markup);
      page.link.show(showing);
      player.screens.add(() => page.drawn.push([page.markup, player.slots, player.isWaiting]));
    });
  };
  const settle = async () => {
    start();
    for (let round = 0; round < 12; round++) {
      while (kernel.toPage.length) model.take(kernel.toPage.shift());
      await microtasks();
      while (unpacking.length) {
        await unpacking.shift()();
        await microtasks();
      }
      while (model.toKernel.length) kernel.receive(model.toKernel.shift());
      tick(1000);
    }
  };
  return { tick, pick, kernel, unpacking, model, page, showing, start, settle };
}

async function assertLive({ kernel, page, settle }) {
  await settle();
  const { player } = page.link;
  assert.deepEqual([player.isWaiting, player.isResting, player.pageFault], [false, false, ""]);
  assert.deepEqual(player.slots, kernel.traits._frame.slots);
  assert.equal(page.markup, kernel.traits._markup);
  const stop = kernel.position === STOPS[0] ? 2 : 0;
  player.controls[0].goToStop(stop);
  assert.equal(player.slots.count, countAt(STOPS[stop], kernel.build));
  await settle();
  assert.equal(kernel.position, STOPS[stop]);
  // Whatever was drawn without a notice had its count, its position and its markup from one build.
  for (const [markup, { position, count }, isWaiting] of page.drawn) {
    if (!isWaiting) assert.equal(count, countAt(position, markup.split(" ")[1]));
  }
}

test("an equal resend while the tables are unpacked does not drop them", async (context) => {
  const scene = setUp(context, 1);
  scene.start();
  await microtasks();
  assert.equal(scene.unpacking.length, 1);
  scene.kernel.send();
  scene.model.take(scene.kernel.toPage.shift());
  await assertLive(scene);
});

test("a change that is held back is marked, and then asked for", async (context) => {
  const scene = setUp(context, 1);
  await scene.settle();
  scene.kernel.burst("0.9");
  scene.model.take(scene.kernel.toPage.shift());
  await microtasks();
  assert.deepEqual([scene.page.link.player.isWaiting, scene.model.toKernel], [false, []]);
  scene.tick(1000);
  assert.equal(scene.page.link.player.isWaiting, true);
  await assertLive(scene);
});

test("tables that were lost on their way are asked for", async (context) => {
  const scene = setUp(context, 1);
  await scene.settle();
  scene.kernel.setBaseRate();
  scene.kernel.toPage.length = 0;
  scene.kernel.setThreshold("0.9");
  await assertLive(scene);
});

test("tables that cannot be unpacked stop the controls, with a notice", async (context) => {
  context.mock.method(console, "error", () => {});
  const link = new KernelLink(new Model({ ...new Kernel().traits, _tables: Uint8Array.of(1) }));
  context.after(() => link.close());
  await link.queue;
  assert.match(link.player.pageFault, /does not work here/);
  assert.equal(link.player.canMove, false);
});

for (let seed = 1; seed <= 200; seed++) {
  test(`a widget ends up live in random order ${seed}`, async (context) => {
    const scene = setUp(context, seed);
    const { tick, pick, kernel, unpacking, model, page, showing, start } = scene;
    const deliver = () => {
      const message = kernel.toPage.shift();
      // Until the widget has started, its host may drop a message, as during a reload.
      if (message && (page.link || pick([true, false]))) model.take(message);
    };
    const steps = [
      start,
      deliver,
      deliver,
      deliver,
      () => unpacking.length && unpacking.splice(unpacking.indexOf(pick(unpacking)), 1)[0](),
      () => model.toKernel.length && kernel.receive(model.toKernel.shift()),
      () => kernel.send(),
      () => kernel.setThreshold(pick(STOPS)),
      () => kernel.setBaseRate(),
      () => kernel.burst(pick(STOPS)),
      () => kernel.receive({ action: "sleep", value: true }),
      () => page.markup && page.link.player.controls[0].goToStop(pick([0, 1, 2])),
      () => {
        if (!page.markup) return;
        page.link.hide(showing);
        page.link.show(showing);
      },
      () => tick(pick([10, 400, 2500])),
    ];
    for (let step = 0; step < 40; step++) {
      await pick(steps)();
      if (pick([true, false])) await microtasks();
    }
    await assertLive(scene);
  });
}
