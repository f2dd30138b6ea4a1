import { all } from "./slots.js";

/**
 * Show a tab with no trip to the kernel, if its content is already in the page.
 * @param {HTMLElement} root of the bar of tabs
 * @param {import("./player.js").Player} player
 * @param {Element} tab
 */
export function showTab(root, player, tab) {
  const [tabs, contents] = [all(root, "[role=tab]"), contentsOf(root)];
  const chosen = tabs.findIndex((each) => each === tab);
  const wanted = contentOf(root, tab);
  if (!wanted) return leaveTabsToKernel(root, player);
  for (const content of contents) content.dataset.shown = String(content === wanted);
  player.own = {};
  for (const index of tabs.keys()) {
    player.own[`chosen${index}`] = String(index === chosen);
    player.own[`order${index}`] = index === chosen ? "0" : "-1";
  }
  player.redraw();
  for (const view of [wanted, ...all(wanted, ".prw-view")]) {
    if (view.offsetParent) view.dispatchEvent(new Event("prw-shown"));
  }
}

/**
 * @param {HTMLElement} root of the bar of tabs
 * @param {import("./player.js").Player} player
 */
export function leaveTabsToKernel(root, player) {
  for (const content of contentsOf(root)) delete content.dataset.shown;
  player.own = {};
  player.redraw();
}

/**
 * Give a tab's content, unless the kernel has yet to make it.
 * @param {HTMLElement} root of the bar of tabs
 * @param {Element} tab
 */
export function contentOf(root, tab) {
  const index = all(root, "[role=tab]").findIndex((each) => each === tab);
  return contentsOf(root).find((content) => content.matches(`.prw-tab-${index}`));
}

/** @param {HTMLElement} root of the bar of tabs */
function contentsOf(root) {
  const stack = root.closest(".prw-view")?.parentElement;
  return stack ? all(stack, ":scope > .prw-tab") : [];
}
