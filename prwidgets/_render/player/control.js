import { ControlChannel, joinChannel } from "./channel.js";
import { Table } from "./table.js";

/**
 * @typedef {import("./slots.js").Slots} Slots
 * @typedef {(message: { id: string, action: string, value: unknown }, onAnswer: () => void) => void} Ask
 */

// JupyterLab spends about a frame on each exchange with the kernel, so a drag reports sparingly.
const SPACING_MS = 300;

/** One control, as one panel follows and moves it. */
export class Control {
  table = new Table();
  /** Where the kernel last said that the control is, as Python writes it. */
  exactPosition = "";

  /**
   * @param {import("./player.js").ControlIds} ids
   * @param {() => void} redraw the panel
   * @param {Ask} ask the kernel
   */
  constructor(ids, redraw, ask) {
    this.stopsId = ids.stops;
    this.redraw = redraw;
    this.ask = ask;
    const [channel, leave] = joinChannel(ControlChannel, ids.channel, redraw);
    this.channel = channel;
    this.leave = leave;
  }

  get position() {
    return toNumber(this.channel.move?.text ?? this.exactPosition);
  }

  /** The stop of the move under way, or null if this table has none there. A group has its own. */
  get stop() {
    const move = this.channel.move;
    return move?.stops === this.stopsId ? move.stop : null;
  }

  /**
   * The slots of the move under way. Between stops, only the typed number itself is known.
   * @returns {Slots}
   */
  get playedSlots() {
    const move = this.channel.move;
    if (!move) return {};
    return this.stop === null ? { position: move.text } : this.table.at(this.stop);
  }

  /** @param {number} stop */
  goToStop(stop) {
    this.go(this.table.columns.position[stop], stop);
  }

  /**
   * @param {string} text
   * @returns {string} anything that the user should be told
   */
  goToTyped(text) {
    const stop = this.table.stops.indexOf(toNumber(text));
    this.go(text, stop < 0 ? null : stop);
    return "";
  }

  /**
   * @param {string} text
   * @param {number | null} stop
   */
  go(text, stop) {
    const move = { text, stop, stops: this.stopsId };
    const channel = this.channel;
    if (toNumber(move.text) === this.position) return this.redraw();
    channel.move = move;
    channel.publish();
    // With no other panel in reach, the kernel moves them all and must hear at once.
    const spacing = channel.listeners.size > 1 ? SPACING_MS : 0;
    const message = { action: "move", value: move.text, revision: channel.revision };
    channel.outbox.post((id) => {
      this.ask({ id, ...message }, () => {
        if (channel.outbox.acknowledge(id)) channel.settle();
      });
    }, spacing);
  }
}

/** A control in a saved page, which has only its table and the position at which it was saved. */
export class SavedControl extends Control {
  /** @param {string} text */
  goToTyped(text) {
    const typed = toNumber(text);
    if (typed === toNumber(this.exactPosition)) {
      this.channel.settle();
      return "";
    }
    const stop = this.table.nearestTo(typed);
    this.goToStop(stop);
    return this.table.stops[stop] === typed
      ? ""
      : `This file holds no counts for ${text}, so it shows the nearest.`;
  }
}

/** @param {string} text as Python writes it */
export function toNumber(text) {
  return Number(text.replace("inf", "Infinity"));
}
