import { ControlChannel, joinChannel } from "./channel.js";
import { unzip } from "./gzip.js";
import { newId } from "./outbox.js";

// Stills are asked for once a panel has been left alone for this long.
const QUIET_MS = 200;

/**
 * What a panel shows while the base rate is dragged: a whole piece of markup for each stop.
 *
 * Stills depend on the threshold too, so they are made again after each move. That is only worth
 * the kernel's time while the page holds a slider of the base rate, so the page asks for them.
 */
export class Stills {
  /** @type {string[]} */
  markups = [];
  // Python numbers the sets of stills. These are the one that is held, and the one that is true.
  held = -1;
  /** @type {number | undefined} */
  wanted = undefined;
  isAsking = false;
  timer = 0;

  /**
   * @param {string} channelId
   * @param {import("./player.js").Player} player
   */
  constructor(channelId, player) {
    this.player = player;
    const [channel, leave] = joinChannel(ControlChannel, channelId, () => {
      player.redraw();
      this.askSoon();
    });
    this.channel = channel;
    this.leaveChannel = leave;
  }

  /** The markup for the move under way, or null if there is no move or no still that is true. */
  get markup() {
    const stop = this.channel.move?.stop ?? null;
    const isTrue = this.held === this.wanted && !this.player.moves.length;
    return stop !== null && isTrue && !this.player.updateFault ? this.markups[stop] : null;
  }

  /** Whether the base rate has moved, and only the kernel can say what the panel then shows. */
  get isWaiting() {
    return this.channel.move !== null && this.markup === null;
  }

  get isAskDue() {
    const { player } = this;
    const hasSlider = [...this.channel.sliders].some((slider) => !slider.isResting);
    const isIdle = !this.isAsking && !player.isResting && !player.isCutOff && !player.hasLeft;
    return hasSlider && isIdle && this.wanted !== undefined && this.held !== this.wanted;
  }

  /** @param {number | undefined} wanted undefined for a panel that has no stills */
  want(wanted) {
    this.wanted = wanted;
    clearTimeout(this.timer);
    this.timer = 0;
    this.askSoon();
  }

  askSoon() {
    if (this.timer || !this.isAskDue) return;
    this.timer = window.setTimeout(() => {
      this.timer = 0;
      if (this.player.moves.length) this.askSoon();
      else if (this.isAskDue) this.ask();
    }, QUIET_MS);
  }

  ask() {
    const asked = this.wanted;
    this.isAsking = true;
    this.player.ask({ id: newId(), action: "stills", value: null }, () => {
      this.isAsking = false;
      // If the kernel has failed to make these, asking again would not help.
      if (asked !== this.wanted) this.askSoon();
    });
  }

  /** @param {{ number: number, packed: string }} stills as gzipped JSON, in base 64 */
  async take({ number, packed }) {
    const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
    this.markups = JSON.parse(await unzip(bytes));
    this.held = number;
  }

  leave() {
    clearTimeout(this.timer);
    this.leaveChannel();
  }
}
