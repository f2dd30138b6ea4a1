import { SavedControl } from "../control.js";
import { Player } from "../player.js";

/** A player with no kernel. The panel's role answers its buttons and its form. */
export class SavedPlayer extends Player {
  /** @type {(action: string, value: any) => void} */
  act = () => {};
  /** @type {(markup: string) => void} */
  replaceMarkup = () => {};

  /** @param {import("../player.js").Wiring} wiring */
  constructor(wiring) {
    super(wiring, () => {}, SavedControl);
  }

  /** @type {Player["press"]} */
  press({ action, value }, onAnswer) {
    // An answer would hand the tabs over to a kernel.
    if (action === "tab") return;
    this.act(action, value);
    onAnswer?.();
    this.redraw();
  }

  /** @param {import("../slots.js").Slots} slots */
  fill(slots) {
    this.exact = { ...this.exact, ...slots };
    this.redraw();
  }
}
