import { ControlChannel, flushMoves, joinChannel, sharedInPage } from "./channel.js";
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
  /** The slot that shows the position. */
  positionSlot = "position";
  /**
   * The controls that this one may not pass.
   * @type {{ below?: Control, above?: Control }}
   */
  neighbours = {};
  /**
   * The control that sets this one along with others. The two have the same stops.
   * @type {Control | undefined}
   */
  leader = undefined;
  isLeader = false;
  /**
   * What the panel missed behind another tab, until the kernel brings it up to date.
   * @type {import("./channel.js").Move | null}
   */
  missed = null;

  /**
   * @param {import("./player.js").ControlIds} ids
   * @param {() => void} redraw the panel
   * @param {Ask} ask the kernel
   */
  constructor(ids, redraw, ask) {
    this.channelId = ids.channel;
    this.stopsId = ids.stops;
    this.redraw = redraw;
    this.ask = ask;
    // Two controls of a panel can be on one channel, so each listens with a function of its own.
    const [channel, leave] = joinChannel(ControlChannel, ids.channel, () => redraw());
    this.channel = channel;
    this.leave = leave;
  }

  /** The lowest and the highest position that the neighbours leave open. */
  get room() {
    const { below, above } = this.neighbours;
    return [
      below?.position ?? Number.NEGATIVE_INFINITY,
      above?.position ?? Number.POSITIVE_INFINITY,
    ];
  }

  /** @returns {Control} the one whose move is the latest: this one, or its leader */
  get mover() {
    const [own, led] = [this.channel, this.leader?.channel];
    return this.leader && led?.move && (!own.move || led.movedAt > own.movedAt)
      ? this.leader
      : this;
  }

  /** The move under way, if there is one. */
  get move() {
    return this.mover.channel.move ?? this.missed;
  }

  /** Play the position that other panels have been told of, if this one has not. */
  catchUp() {
    const text = this.channel.position;
    if (!text || toNumber(text) === toNumber(this.exactPosition)) return;
    const stop = this.table.stops.indexOf(toNumber(text));
    const onTable = { text, stop: stop < 0 ? null : stop, stops: this.stopsId };
    // Not every table lists its stops, but the latest move says which one it went to.
    const { ended } = this.channel;
    const isSame = ended?.stops === this.stopsId && toNumber(ended.text) === toNumber(text);
    this.missed = isSame ? ended : onTable;
  }

  get positionText() {
    return this.move?.text ?? this.exactPosition;
  }

  get position() {
    return toNumber(this.positionText);
  }

  /** The stop of the move under way, or null if this table has none there. A group has its own. */
  get stop() {
    return this.move?.stops === this.mover.stopsId ? this.move.stop : null;
  }

  /**
   * The slots of the move under way. Between stops, only the typed number itself is known.
   * @returns {Slots}
   */
  get playedSlots() {
    if (!this.move) return {};
    return this.stop === null ? { [this.positionSlot]: this.move.text } : this.table.at(this.stop);
  }

  /**
   * Give the stop that is nearest to a wanted one without passing a neighbour, or -1 for none.
   * @param {number} stop
   */
  reachable(stop) {
    const [[low, high], { stops }] = [this.room, this.table];
    if (stops[stop] > high) return stops.findLastIndex((at) => this.position <= at && at <= high);
    if (stops[stop] < low) return stops.findIndex((at) => low <= at && at <= this.position);
    return stop;
  }

  /** @param {number} wanted */
  goToStop(wanted) {
    const stop = this.reachable(wanted);
    // Drawing again puts a handle back that has nowhere to go.
    if (stop < 0 || stop >= this.table.stops.length) this.redraw();
    else this.go(this.table.columns.position[stop], stop);
  }

  /**
   * Say why a typed position would pass a neighbour, or give "" if it would not.
   * @param {string} text
   */
  objectionTo(text) {
    const [low, high] = this.room;
    if (toNumber(text) > high) return `That is above the upper threshold, ${high}. Raise it first.`;
    return toNumber(text) < low ? `That is below the lower threshold, ${low}. Lower it first.` : "";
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
    // A leader that stays where it is still brings the others there.
    if (toNumber(move.text) === this.position && !this.isLeader) return this.redraw();
    // The kernel must hear of moves in their order, as when one end of a band makes room.
    flushMoves(channel);
    channel.move = move;
    channel.movedAt = performance.now();
    channel.publish();
    // What is out of this page's reach is moved by the kernel, which must then hear at once.
    const reachesAll = channel.listeners.size > 1 && !sharedInPage.prwidgetsKernelMovesMarks;
    const spacing = reachesAll ? SPACING_MS : 0;
    const message = {
      action: "move",
      value: text,
      channel: this.channelId,
      revision: channel.revision,
    };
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
    if (typed === toNumber(this.exactPosition) && !this.isLeader && !this.leader?.move) {
      this.channel.settle();
      return "";
    }
    const stop = this.table.nearestTo(typed);
    this.goToStop(stop);
    return this.table.stops[stop] === typed
      ? ""
      : `This page holds no counts for ${text}, so it shows the nearest.`;
  }
}

/** @param {string} text as Python writes it */
export function toNumber(text) {
  return Number(text.replace("inf", "Infinity"));
}
