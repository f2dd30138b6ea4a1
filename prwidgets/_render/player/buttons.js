import { flushMoves } from "./channel.js";
import { all } from "./slots.js";
import { leaveTabsToKernel, showTab } from "./tabs.js";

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
    const userActs = reveals ? nextAct() : null;
    player.press({ action, value: button.value }, () => {
      if (action === "tab" && !player.unansweredPress) leaveTabsToKernel(root, player);
      if (reveals && explorer && userActs) reveal(explorer, reveals, userActs);
    });
  });
  root.addEventListener("click", ({ target }) => {
    const pressed = /** @type {HTMLElement} */ (target);
    if (pressed.dataset.back) goBackToRow(root, pressed.dataset.back);
    // All of a row opens its picture, unless the user is selecting its text.
    if (pressed.closest("button, summary") || !window.getSelection()?.isCollapsed) return;
    const row = pressed.closest("tr");
    if (row) all(row, "[data-action=picture]")[0]?.click();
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
 * Give the focus to the row that opened a picture or, if that has gone, to the tabs.
 * @param {HTMLElement} root
 * @param {string} box the id of the row's box
 */
function goBackToRow(root, box) {
  const explorer = root.closest(".prw-explorer") ?? root;
  const row = all(explorer, `[data-action=picture][value=${box}]`).find((it) => it.offsetParent);
  const target = row ?? all(explorer, "[role=tab][aria-selected=true]")[0];
  target?.focus({ preventScroll: true });
  target?.scrollIntoView({ block: "center" });
}

/**
 * Scroll to what a button has opened, which may be far from it, and give the focus to its
 * marked item, its heading or its first row.
 * That is drawn bit by bit, however long it takes, so this goes on until the user does something.
 * @param {Element} explorer
 * @param {string} selector
 * @param {AbortSignal} userActs
 */
function reveal(explorer, selector, userActs) {
  if (userActs.aborted) return;
  const follow = () => {
    const opened = explorer.querySelector(selector);
    opened?.scrollIntoView({ block: "start" });
    const within = opened?.matches(".prw-tabs") ? ".prw-tab " : "";
    const heading = all(explorer, `${within}.prw-heading`).find((each) => each.offsetParent);
    const [marked] = opened ? all(opened, ".prw-box-list [aria-current=true]") : [];
    const row = all(explorer, `${within}[data-action=picture]`).find((each) => each.offsetParent);
    (marked ?? heading ?? row)?.focus({ preventScroll: true });
  };
  const [sizeWatch, contentWatch] = [new ResizeObserver(follow), new MutationObserver(follow)];
  sizeWatch.observe(explorer);
  contentWatch.observe(explorer, { childList: true, subtree: true });
  userActs.addEventListener("abort", () => {
    sizeWatch.disconnect();
    contentWatch.disconnect();
  });
}

/** Give a signal of the user's next key, press or scroll, anywhere in the page. */
function nextAct() {
  const acted = new AbortController();
  for (const kind of ["keydown", "pointerdown", "wheel"]) {
    const options = { capture: true, passive: true, signal: acted.signal };
    window.addEventListener(kind, () => acted.abort(), options);
  }
  return acted.signal;
}
