import { joinChannel } from "./channel.js";
import { Frames } from "./frames.js";

/**
 * @typedef {import("./slots.js").Slots} Slots
 * @typedef {import("./channel.js").Move} Move
 */

// JupyterLab spends about a frame on each exchange with the kernel, so a drag reports sparingly.
const SPACING_MS = 300;

/** Decides what one panel shows: the frame of a move under way, or else the kernel's. */
export class Player {
  frames = new Frames();
  /** @type {Slots} */
  exact = {};
  /**
   * Slots that the page itself decides.
   * @type {Slots}
   */
  own = {};
  /** @type {Set<() => void>} */
  screens = new Set();
  /** @type {Map<string, () => void>} */
  asked = new Map();
  // Whether the panel was on show, and no longer is anywhere in this page.
  isAsleep = false;

  /**
   * @param {string[]} modelIds the panel's own model, then its guests
   * @param {(message: object) => void} send to the kernel
   */
  constructor([modelId, ...guestIds], send) {
    this.send = send;
    const [channel, leave] = joinChannel(modelId, () => this.redraw());
    this.channel = channel;
    this.leaveChannel = leave;
    /**
     * Players for the other models whose sliders fill some of this panel's slots.
     * @type {Player[]}
     */
    this.guests = guestIds.map((id, place) => {
      const guest = new Player([id], (message) => send({ ...message, source: place + 1 }));
      guest.screens.add(() => this.redraw());
      return guest;
    });
  }

  /** @returns {Player[]} */
  get sources() {
    return [this, ...this.guests];
  }

  leave() {
    for (const source of this.sources) source.leaveChannel();
  }

  /** @param {Frames[]} tables */
  load(tables) {
    this.sources.forEach((source, place) => {
      source.frames = tables[place];
    });
    this.redraw();
  }

  /** @returns {Slots} */
  get slots() {
    const move = this.channel.move;
    const played =
      move && (move.stop === null ? { position: move.text } : this.frames.at(move.stop));
    const ofGuests = this.guests.map((guest) => guest.slots);
    return Object.assign({}, this.exact, ...ofGuests, played, this.own);
  }

  get position() {
    return toNumber(this.slots.position);
  }

  redraw() {
    if (!this.isAsleep) for (const screen of this.screens) screen();
  }

  /** @param {number} stop */
  goToStop(stop) {
    this.go({ text: this.frames.columns.position[stop], stop });
  }

  /**
   * @param {string} text
   * @returns {string} anything that the user should be told
   */
  goToTyped(text) {
    const stop = this.frames.stops.indexOf(toNumber(text));
    this.go({ text, stop: stop < 0 ? null : stop });
    return "";
  }

  /** @param {Move} move */
  go(move) {
    const channel = this.channel;
    if (toNumber(move.text) === this.position) return this.redraw();
    channel.move = move;
    channel.publish();
    const revision = channel.revision;
    // With no other view in reach, the kernel moves them all and must hear at once.
    const spacing = channel.listeners.size > 1 ? SPACING_MS : 0;
    const message = { action: "move", value: move.text, revision };
    channel.outbox.post((id) => {
      this.ask({ id, ...message }, () => channel.outbox.acknowledge(id) && channel.settle());
    }, spacing);
  }

  /**
   * @param {{ id: string, action: string, value: unknown }} message
   * @param {() => void} onAnswer called once the kernel has dealt with it
   */
  ask(message, onAnswer) {
    this.asked.set(message.id, onAnswer);
    this.send(message);
  }

  /** @param {{ id: string, revision: number }} answer */
  acknowledge({ id, revision }) {
    this.channel.hear(revision);
    this.asked.get(id)?.();
    this.asked.delete(id);
  }
}

/** @param {string} text as Python writes it */
export function toNumber(text) {
  return Number(text?.replace("inf", "Infinity"));
}
