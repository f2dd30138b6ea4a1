import { wireButtons } from "./buttons.js";
import { interruptTyping, wireForm } from "./form.js";
import { showHighlight, wireHighlight } from "./highlight.js";
import { showNotices } from "./notices.js";
import { wireSlider } from "./slider.js";
import { all, findSlots } from "./slots.js";
import { wireSurface } from "./surface.js";

// A screen reader hears the result once a move has rested this long, not at every step.
const SETTLE_MS = 500;

/** One showing of a panel in the page. A panel can be on show in several places. */
export class PanelScreen {
  /** @type {import("./channel.js").Highlight} */
  highlight = null;
  isInUse = false;
  timer = 0;
  /**
   * What stands in the panel's place while the base rate is dragged.
   * @type {{ element: HTMLElement, markup: string } | null}
   */
  still = null;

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
    this.readOffChart = wireSurface(root, player, this.draw);
    wireHighlight(root, player.modelChannel);
    wireButtons(root, player);
    player.screens.add(this.draw);
    this.draw();
  }

  draw = () => {
    const { slots } = this.player;
    const { highlight } = this.player.modelChannel;
    const pointed = this.readOffChart();
    this.fill(pointed ? { ...slots, pointed } : slots);
    showNotices(this.root, this.player);
    this.showStill(this.player.stills?.markup ?? null);
    if (this.highlight !== highlight) showHighlight(this.root, highlight);
    this.highlight = highlight;
    if (this.isInUse) this.announceSoon();
  };

  /** @param {string | null} markup */
  showStill(markup) {
    if (markup === (this.still?.markup ?? null)) return;
    const { root } = this;
    if (markup === null) {
      this.still?.element.remove();
      this.still = null;
    } else {
      const element = this.still?.element ?? document.createElement("div");
      if (!this.still) {
        element.className = "prw-still";
        // What is under the pointer must not move, so a still is never lower than its panel was.
        element.style.minHeight = `${root.offsetHeight}px`;
        root.after(element);
      }
      element.innerHTML = markup;
      this.still = { element, markup };
    }
    root.hidden = markup !== null;
  }

  /** @param {string} markup */
  replace(markup) {
    const controls = () => all(this.root, "button, input, select, [tabindex]");
    const focused = controls().findIndex((control) => control.matches(":focus"));
    const takeUpTyping = interruptTyping(controls()[focused]);
    this.root.innerHTML = markup;
    const successor = controls()[focused];
    successor?.focus({ preventScroll: true });
    takeUpTyping(successor);
    this.fill = findSlots(this.root);
    this.highlight = null;
    this.draw();
  }

  announceSoon() {
    this.isInUse = true;
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => {
      // A typed number's result is still with the kernel; its arrival draws, and comes back here.
      if (this.player.isWaiting) return;
      this.isInUse = this.root.matches(":focus-within");
      const region = this.root.querySelector("[data-announce]");
      const text = this.player.slots[region?.getAttribute("data-announce") || "narration"];
      if (region && text && region.textContent !== text) region.textContent = text;
      this.announceRow();
    }, SETTLE_MS);
  }

  /** In a list, read out the numbers in the row of the control that is in use. */
  announceRow() {
    const region = this.root.querySelector("[data-announce-row]");
    const cells = all(this.root, "[role=row]:has([data-steps]:focus) .prw-gauge");
    const text = cells.map((cell) => cell.textContent?.trim()).join(", ");
    if (region && text && region.textContent !== text) region.textContent = text;
  }

  remove() {
    clearTimeout(this.timer);
    this.player.screens.delete(this.draw);
  }
}
