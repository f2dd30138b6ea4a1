import { joinChannel } from "./channel.js";
import { Frames } from "./frames.js";

/**
 * @typedef {import("./slots.js").Slots} Slots
 * @typedef {import("./channel.js").Move} Move
 */

/** Decides what one panel shows: the frame of a move under way, or else the kernel's. */
export class Player {
  frames = new Frames();
  /** @type {Slots} */
  exact = {};
  /** @type {Set<() => void>} */
  screens = new Set();

  /**
   * @param {string} modelId
   * @param {(message: object) => void} send to the kernel
   */
  constructor(modelId, send) {
    this.send = send;
    [this.channel, this.leave] = joinChannel(modelId, () => this.redraw());
  }

  /** @returns {Slots} */
  get slots() {
    const move = this.channel.move;
    if (!move) return this.exact;
    if (move.stop === null) return { ...this.exact, position: move.text };
    return { ...this.exact, ...this.frames.at(move.stop) };
  }

  get position() {
    return toNumber(this.slots.position);
  }

  redraw() {
    for (const screen of this.screens) screen();
  }

  /** @param {number} stop */
  goToStop(stop) {
    this.go({ text: this.frames.columns.position[stop], stop });
  }

  /** @param {string} text */
  goToTyped(text) {
    const stop = this.frames.stops.indexOf(toNumber(text));
    this.go({ text, stop: stop < 0 ? null : stop });
  }

  /** @param {Move} move */
  go(move) {
    const channel = this.channel;
    if (toNumber(move.text) === this.position) return this.redraw();
    channel.move = move;
    channel.publish();
    const revision = channel.revision;
    channel.outbox.post((id) => this.send({ id, action: "move", value: move.text, revision }));
  }

  /** @param {{ id: string, revision: number }} answer */
  acknowledge({ id, revision }) {
    this.channel.hear(revision);
    if (this.channel.outbox.acknowledge(id)) this.channel.settle();
  }
}

/** @param {string} text as Python writes it */
function toNumber(text) {
  return Number(text?.replace("inf", "Infinity"));
}
