import { wireButtons } from "./buttons.js";
import { wireForm } from "./form.js";
import { showHighlight, wireHighlight } from "./highlight.js";
import { wireSlider } from "./slider.js";
import { all, findSlots } from "./slots.js";
import { wireSurface } from "./surface.js";

// A screen reader hears the result once a move has rested this long, not at every step.
const SETTLE_MS = 500;

/** One showing of a panel in the page. A panel can be on show in several places. */
export class PanelScreen {
  /** @type {string | null} */
  hovered = null;
  /** @type {import("./channel.js").Channel["highlight"]} */
  highlight = null;
  isInUse = false;
  timer = 0;

  /**
   * @param {HTMLElement} root which already holds the markup
   * @param {import("./player.js").Player} player
   */
  constructor(root, player) {
    this.root = root;
    this.player = player;
    this.fill = findSlots(root);
    // Only the panel that the user is working speaks, or every copy of it would.
    for (const kind of ["keydown", "click", "input"]) {
      root.addEventListener(kind, () => this.announceSoon(), { capture: true });
    }
    wireSlider(root, player);
    wireForm(root, player);
    wireSurface(root, player, (reading) => {
      this.hovered = reading;
      this.draw();
    });
    wireHighlight(root, player.channel);
    wireButtons(root, player.send, player.channel.outbox);
    player.screens.add(this.draw);
    this.draw();
  }

  draw = () => {
    const { slots, channel } = this.player;
    this.fill(this.hovered ? { ...slots, pointed: this.hovered } : slots);
    // Only the kernel can count at a typed number, and it may be busy or gone.
    this.root.toggleAttribute("data-waiting", channel.move?.stop === null);
    if (this.highlight !== channel.highlight) showHighlight(this.root, channel.highlight);
    this.highlight = channel.highlight;
    if (this.isInUse) this.announceSoon();
  };

  /** @param {string} markup */
  replace(markup) {
    const controls = () => all(this.root, "button, input, select, [tabindex]");
    const focused = controls().findIndex((control) => control.matches(":focus"));
    this.root.innerHTML = markup;
    controls()[focused]?.focus({ preventScroll: true });
    this.fill = findSlots(this.root);
    this.draw();
  }

  announceSoon() {
    this.isInUse = true;
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => {
      const { slots, channel } = this.player;
      // A typed number's result is still with the kernel; its arrival draws, and comes back here.
      if (channel.move?.stop === null) return;
      this.isInUse = this.root.matches(":focus-within");
      const region = this.root.querySelector("[data-announce]");
      const text = slots[region?.getAttribute("data-announce") || "reading"];
      if (region && text && region.textContent !== text) region.textContent = text;
    }, SETTLE_MS);
  }

  /** @param {string} text what has gone wrong in the kernel, or "" if nothing has */
  showFault(text) {
    const shown = this.root.querySelector(".prw-fault");
    if ((shown?.textContent ?? "") === text) return;
    shown?.remove();
    const notice = { className: "prw-fault prw-words", role: "alert", textContent: text };
    if (text)
      this.root.querySelector(".prw")?.prepend(Object.assign(document.createElement("b"), notice));
  }

  remove() {
    clearTimeout(this.timer);
    this.player.screens.delete(this.draw);
  }
}
