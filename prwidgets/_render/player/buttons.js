import { flushMoves } from "./channel.js";
import { all } from "./slots.js";
import { leaveTabsToKernel, showTab } from "./tabs.js";

// What a button opens is drawn bit by bit, and for this long the page keeps it in view.
const REVEAL_MS = 1500;

/**
 * Pass the presses of buttons on, and let the arrow keys move among tabs or the cells of a grid.
 * @param {HTMLElement} root
 * @param {import("./player.js").Player} player
 */
export function wireButtons(root, player) {
  root.addEventListener("click", ({ target, detail: clicks }) => {
    const button = /** @type {Element} */ (target).closest("button[data-action]");
    if (!(button instanceof HTMLButtonElement) || button.ariaDisabled === "true") return;
    // The second click of a double click would undo the first.
    if (clicks > 1 && button.hasAttribute("aria-pressed")) return;
    // The kernel must hear of the latest move first, or it would act on an older one.
    flushMoves();
    const { action = "", reveals } = button.dataset;
    const explorer = root.closest(".prw-explorer");
    if (action === "tab") showTab(root, player, button);
    player.press({ action, value: button.value }, () => {
      if (action === "tab" && !player.unansweredPress) leaveTabsToKernel(root, player);
      if (reveals && explorer) reveal(explorer, reveals);
    });
  });
  root.addEventListener("keydown", (event) => {
    const from = /** @type {HTMLElement} */ (event.target);
    const group = /** @type {HTMLElement | null} */ (from.closest("[role=tablist], [data-grid]"));
    if (!group || event.ctrlKey || event.metaKey || event.altKey) return;
    const buttons = all(group, "button");
    // A row of tabs has no width, so up and down give NaN there and are left to the page.
    const [index, width] = [buttons.indexOf(from), Number(group.dataset.grid)];
    const moves = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 };
    const next = { ...moves, ArrowUp: index - width, ArrowDown: index + width }[event.key];
    if (next === undefined || Number.isNaN(next)) return;
    event.preventDefault();
    event.stopPropagation();
    const to = buttons.at(next % buttons.length) ?? from;
    to.focus();
    if (!width) return to.click();
    // A grid is one stop for the Tab key.
    for (const button of buttons) button.tabIndex = button === to ? 0 : -1;
  });
}

/**
 * Scroll to what a button has opened, which may be far from it.
 * @param {Element} explorer
 * @param {string} selector
 */
function reveal(explorer, selector) {
  const observer = new ResizeObserver(() => {
    explorer.querySelector(selector)?.scrollIntoView({ block: "start" });
  });
  observer.observe(explorer);
  const stop = () => observer.disconnect();
  // The user's own scrolling wins.
  explorer.addEventListener("wheel", stop, { once: true, passive: true });
  setTimeout(stop, REVEAL_MS);
}
