import { all } from "./slots.js";

/**
 * Pass the presses of buttons on, and let the arrow keys move among tabs or the cells of a grid.
 * @param {HTMLElement} root
 * @param {(message: object) => void} send
 * @param {import("./outbox.js").Outbox} outbox
 */
export function wireButtons(root, send, outbox) {
  root.addEventListener("click", ({ target }) => {
    const button = /** @type {Element} */ (target).closest("button[data-action]");
    if (button instanceof HTMLButtonElement && button.ariaDisabled !== "true") {
      // The kernel must hear of the latest move first, or it would act on an older one.
      outbox.flush();
      send({ action: button.dataset.action, value: button.value });
    }
  });
  root.addEventListener("keydown", (event) => {
    const from = /** @type {HTMLElement} */ (event.target);
    const group = /** @type {HTMLElement | null} */ (from.closest("[role=tablist], [data-grid]"));
    if (!group) return;
    const buttons = all(group, "button");
    const [place, width] = [buttons.indexOf(from), Number(group.dataset.grid)];
    const moves = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: -1 };
    const next = { ...moves, ArrowUp: place - width, ArrowDown: place + width }[event.key];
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
