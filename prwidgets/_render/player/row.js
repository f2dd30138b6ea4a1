// A view cannot be read in less room than this.
const LEAST_WIDTH_PX = 250;

/**
 * Let a view that stands in a row of the host's shrink to fit, and wrap where it cannot.
 *
 * marimo's `hstack` is outside the shadow tree of each view, where no style of ours can reach it.
 * @param {HTMLElement} el
 */
export function fitIntoRow(el) {
  /** @param {Element} element */
  const parentOf = (element) =>
    element.parentElement ?? /** @type {ShadowRoot} */ (element.getRootNode()).host;
  if (!(el.getRootNode() instanceof ShadowRoot) || el.closest(".prw-explorer, .prw-view")) return;
  let row = parentOf(el);
  while (row && getComputedStyle(row).display === "contents") row = parentOf(row);
  if (!(row instanceof HTMLElement)) return;
  const { display, flexDirection } = getComputedStyle(row);
  if (display !== "flex" || flexDirection !== "row") return;
  row.style.flexWrap = "wrap";
  Object.assign(el.style, { flex: `1 1 ${LEAST_WIDTH_PX}px`, minWidth: "0" });
}
