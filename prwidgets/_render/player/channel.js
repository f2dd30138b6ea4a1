import { Outbox } from "./outbox.js";

/**
 * A position that the user has chosen. `stop` is its index among the stops with the id `stops`, or
 * null for a typed one between them.
 * @typedef {{ text: string, stop: number | null, stops: string }} Move
 * @typedef {{ numerator: string[], denominator: string[] } | null} Highlight
 */

/** Something that several panels in a page share, and hear of when it changes. */
class Channel {
  /** @type {Set<() => void>} */
  listeners = new Set();

  publish() {
    for (const listener of this.listeners) listener();
  }

  /** Send at once whatever is waiting to go to the kernel. */
  flush() {}
}

/** What the panels of one model share: the metric that is being pointed at. */
export class ModelChannel extends Channel {
  /** @type {Highlight} */
  highlight = null;
}

/** What the panels that follow one control share: the move under way. */
export class ControlChannel extends Channel {
  /**
   * The latest move, for as long as the kernel has not caught up with it.
   * @type {Move | null}
   */
  move = null;
  /** @type {Move | null} */
  ended = null;
  movedAt = 0;
  // Where the kernel last said that the control is, and when that was news.
  position = "";
  changedAt = 0;
  revision = 0;
  outbox = new Outbox();
  /**
   * On the channel of a base rate: the panels that can move it.
   * @type {Set<{ isResting: boolean }>}
   */
  sliders = new Set();

  /**
   * Give way if Python has set the control since the last time that this page heard.
   * @param {number} revision
   */
  hear(revision) {
    if (revision <= this.revision) return;
    this.revision = revision;
    this.outbox.waiting = null;
    this.settle();
  }

  /** End the move, so that the panels show the kernel's own frames again. */
  settle() {
    this.ended = this.move;
    this.move = null;
    this.publish();
  }

  flush() {
    this.outbox.flush();
  }
}

/**
 * @typedef {object} Shared
 * @property {Map<string, Channel>} [prwidgetsChannels]
 * @property {number} [prwidgetsRebuiltAt] when a panel last got new tables, as for a new base rate
 * @property {number} [prwidgetsUpdateDueAt] when to stop waiting for Python's next update
 * @property {boolean} [prwidgetsKernelMovesMarks] whether the host keeps bqplot's marks out of reach
 */

// Each widget can run its own copy of this code, so what they share lives on the global object.
export const sharedInPage = /** @type {Shared} */ (globalThis);

function channelsOfPage() {
  sharedInPage.prwidgetsChannels ??= new Map();
  return sharedInPage.prwidgetsChannels;
}

/**
 * @template {Channel} Kind
 * @param {new () => Kind} ChannelClass
 * @param {string} id
 * @param {() => void} listener
 * @returns {[Kind, () => void]} the channel, and the way to leave it
 */
export function joinChannel(ChannelClass, id, listener) {
  const channels = channelsOfPage();
  const channel = /** @type {Kind} */ (channels.get(id) ?? new ChannelClass());
  channels.set(id, channel);
  channel.listeners.add(listener);
  const leave = () => {
    if (channel.listeners.delete(listener) && !channel.listeners.size) channels.delete(id);
  };
  return [channel, leave];
}

/**
 * Tell the kernel of every move in the page that it has not yet heard of.
 * @param {Channel} [except]
 */
export function flushMoves(except) {
  for (const channel of channelsOfPage().values()) if (channel !== except) channel.flush();
}
