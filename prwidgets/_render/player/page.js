import { Frames } from "./frames.js";
import { unzip } from "./gzip.js";
import { Player, toNumber } from "./player.js";
import { PanelScreen } from "./screen.js";
import { all } from "./slots.js";

/** A player with no kernel: it has only its frames, and the position at which it was saved. */
class PagePlayer extends Player {
  /** @param {string} text */
  goToTyped(text) {
    const typed = toNumber(text);
    if (typed === toNumber(this.exact.position)) {
      this.channel.settle();
      return "";
    }
    const stop = this.frames.nearestTo(typed);
    this.goToStop(stop);
    return this.frames.stops[stop] === typed
      ? ""
      : `This file holds no counts for ${text}, so it shows the nearest.`;
  }
}

const encoded = document.getElementById("prw-frames")?.textContent ?? "";
/** @type {{ channels: string[], slots: import("./slots.js").Slots, frames: Frames["columns"][] }[]} */
const parts = JSON.parse(await unzip(Uint8Array.from(atob(encoded), (c) => c.charCodeAt(0))));
for (const root of all(document, "[data-part]")) {
  const { channels, slots, frames } = parts[Number(root.dataset.part)];
  const player = new PagePlayer(channels, () => {});
  player.exact = slots;
  player.load(frames.map((columns) => new Frames(columns)));
  new PanelScreen(root, player);
}
for (const control of all(document, "[data-asleep]")) control.removeAttribute("disabled");
