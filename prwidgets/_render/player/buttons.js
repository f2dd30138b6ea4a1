import { flushMoves } from "./channel.js";
import { all } from "./slots.js";

/**
 * Pass the presses of buttons on, and let the arrow keys move among tabs or the cells of a grid.
 * @param {HTMLElement} root
 * @param {(message: object) => void} send
 */
export function wireButtons(root, send) {
  root.addEventListener("click", ({ target }) => {
    const button = /** @type {Element} */ (target).closest("button[data-action]");
    if (button instanceof HTMLButtonElement && button.ariaDisabled !== "true") {
      // The kernel must hear of the latest move first, or it would act on an older one.
      flushMoves();
      send({ action: button.dataset.action, value: button.value });
    }
  });
  root.addEventListener("keydown", (event) => {
    const from = /** @type {HTMLElement} */ (event.target);
    const group = /** @type {HTMLElement | null} */ (from.closest("[role=tablist], [data-grid]"));
    if (!group) return;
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
