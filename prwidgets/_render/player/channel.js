import { Outbox } from "./outbox.js";

/**
 * A position that the user has chosen; `stop` is null for a typed one between stops.
 * @typedef {{ text: string, stop: number | null }} Move
 */

/** What the views of one model share inside a page. */
export class Channel {
  /** @type {Set<() => void>} */
  listeners = new Set();
  /**
   * The latest move, for as long as the kernel has not caught up with it.
   * @type {Move | null}
   */
  move = null;
  /** @type {{ numerator: string[], denominator: string[] } | null} */
  highlight = null;
  revision = 0;
  outbox = new Outbox();

  publish() {
    for (const listener of this.listeners) listener();
  }

  /**
   * Give way if Python has set the position since the last time that this page heard.
   * @param {number} revision
   */
  hear(revision) {
    if (revision <= this.revision) return;
    this.revision = revision;
    this.outbox.waiting = null;
    this.settle();
  }

  settle() {
    this.move = null;
    this.publish();
  }
}

/**
 * Each widget runs its own copy of this code, so the channels live on the global object.
 * @param {string} modelId
 * @param {() => void} listener
 * @returns {[Channel, () => void]} the channel, and the way to leave it
 */
export function joinChannel(modelId, listener) {
  const page = /** @type {{ prwidgetsChannels?: Map<string, Channel> }} */ (globalThis);
  page.prwidgetsChannels ??= new Map();
  const channels = page.prwidgetsChannels;
  const channel = channels.get(modelId) ?? new Channel();
  channels.set(modelId, channel);
  channel.listeners.add(listener);
  const leave = () => {
    channel.listeners.delete(listener);
    if (!channel.listeners.size) channels.delete(modelId);
  };
  return [channel, leave];
}
