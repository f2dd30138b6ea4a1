/**
 * A panel of the map of F scores at one beta. Its tables hold only the columns that differ.
 * @typedef {object} Variant
 * @property {string} markup
 * @property {import("../slots.js").Slots} slots
 * @property {Record<string, string[]>[]} tables
 */

/**
 * How to show each panel of a map at another beta, by the map's model.
 * @type {Map<string, ((index: number) => void)[]>}
 */
const mapPanels = new Map();

/** @param {import("./roles.js").Cast<{ steps: number }>} cast */
export function playMap({ root, player, data: { steps }, variants, changes }) {
  const [point] = player.controls;
  const savedColumns = point.table.columns;
  const panels = mapPanels.get(player.wiring.model) ?? [];
  mapPanels.set(player.wiring.model, panels);
  /**
   * The page's own beta need not be one of the slider's, so it is a variant too.
   * @type {Variant}
   */
  let shown = { markup: root.innerHTML, slots: player.exact, tables: [{}] };
  /** @param {Variant} variant */
  const showVariant = (variant) => {
    if (variant === shown) return;
    shown = variant;
    const { markup, slots, tables } = variant;
    point.table.columns = { ...savedColumns, ...tables[0] };
    player.exact = slots;
    // New markup would interrupt the drag of a slider, and theirs is all slots.
    if (!root.querySelector("input")) player.replaceMarkup(markup);
    player.redraw();
  };
  panels.push((index) => showVariant(variants[index]));
  changes.track(() => shown, showVariant);
  player.act = (_, fields) => {
    if ("beta" in fields) {
      for (const show of panels) show(Number(fields.beta));
      return;
    }
    const [precision, recall] = ["precision", "recall"].map((name) =>
      Math.round(steps * Number(fields[name] ?? player.slots[`${name}_handle`])),
    );
    point.goToStop(recall * (steps + 1) + precision);
  };
}
