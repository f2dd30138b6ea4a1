import { all } from "./slots.js";

/**
 * Pass the presses of buttons on, and let the arrow keys move between tabs.
 * @param {HTMLElement} root
 * @param {(message: object) => void} send
 */
export function wireButtons(root, send) {
  root.addEventListener("click", ({ target }) => {
    const button = /** @type {Element} */ (target).closest("button[data-action]");
    if (button instanceof HTMLButtonElement && button.ariaDisabled !== "true") {
      send({ action: button.dataset.action, value: button.value });
    }
  });
  root.addEventListener("keydown", (event) => {
    const tabs = all(root, "[role=tab]");
    const place = tabs.indexOf(/** @type {HTMLElement} */ (event.target));
    const next = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: -1 }[event.key];
    if (place < 0 || next === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    const tab = tabs.at(next % tabs.length);
    tab?.focus();
    tab?.click();
  });
}
