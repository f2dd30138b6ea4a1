/** Everything that the reader of a saved page can change, so that it can be put back. */
export class Changes {
  /** @type {{ read: () => any, write: (value: any) => void, saved: unknown }[]} */
  tracked = [];
  /** @type {Set<import("../channel.js").ControlChannel>} */
  channels = new Set();
  /** @type {import("../player.js").Player[]} */
  players = [];

  /**
   * Take something that is still as it was saved.
   * @template Value
   * @param {() => Value} read
   * @param {(value: Value) => void} write
   */
  track(read, write) {
    this.tracked.push({ read, write, saved: read() });
  }

  /** @param {import("../channel.js").ControlChannel} channel */
  trackMoves(channel) {
    if (this.channels.has(channel)) return;
    this.channels.add(channel);
    // Nothing is published, or each group would lead the others to its own nearest stop.
    this.track(
      () => channel.move,
      (move) => Object.assign(channel, { move }),
    );
  }

  /** @returns {() => void} makes the reader's changes again */
  putBack() {
    const changed = this.tracked.map(({ read }) => read());
    this.writeAll(this.tracked.map(({ saved }) => saved));
    return () => this.writeAll(changed);
  }

  /** @param {unknown[]} values */
  writeAll(values) {
    for (const [index, value] of values.entries()) this.tracked[index].write(value);
    for (const player of this.players) player.redraw();
  }

  /** Paper shows what the record says, and the screen is afterwards as the reader left it. */
  putBackWhilePrinting() {
    /** @type {(() => void) | null} */
    let changeAgain = null;
    /** @param {boolean} isPrinting */
    const follow = (isPrinting) => {
      if (isPrinting) {
        changeAgain ??= this.putBack();
      } else {
        changeAgain?.();
        changeAgain = null;
      }
    };
    // Browsers differ in which of these they send, and some send both.
    window.addEventListener("beforeprint", () => follow(true));
    window.addEventListener("afterprint", () => follow(false));
    matchMedia("print").addEventListener("change", ({ matches }) => follow(matches));
  }
}
