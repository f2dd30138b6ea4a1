// Panels whose tables are written anew when the reader sets the costs or the base rate. Each
// fills the same slots as its Python panel.

import { workOut } from "../formulas.js";
import { amountText, countText, percentText, shareText, valueText } from "../numerals.js";
import { metricPhrases, rateText } from "./ledger.js";

/**
 * @typedef {import("../slots.js").Slots} Slots
 * @typedef {import("./ledger.js").Ledger} Ledger
 * @typedef {import("./ledger.js").Metric} Metric
 * @typedef {import("./ledger.js").Values} Values
 */

/**
 * Lay new slots over a panel's saved ones, at every stop, whenever the setting changes.
 * @param {import("./player.js").SavedPlayer} player
 * @param {Ledger | undefined} ledger
 * @param {(values: Values, position: string, ledger: Ledger) => Slots} slotsAt
 * @returns {() => void} does it now
 */
export function followSetting(player, ledger, slotsAt) {
  if (!ledger || !player.controls.length) return () => {};
  const [{ table }] = player.controls;
  const [savedSlots, savedColumns] = [player.exact, table.columns];
  /** @param {number} index */
  const frameAt = (index) => slotsAt(ledger.values[index], ledger.positions[index], ledger);
  const rewrite = () => {
    const frames = ledger.stops.map(frameAt);
    const columns = Object.keys(frames[0]).map((slot) => [slot, frames.map((f) => f[slot])]);
    table.columns = { ...savedColumns, ...Object.fromEntries(columns) };
    player.exact = savedSlots;
    player.fill(frameAt(ledger.savedAt));
  };
  ledger.listeners.add(rewrite);
  return rewrite;
}

/** @param {import("./roles.js").Cast<{ names: Slots, outcomes: string[] }>} cast */
export function playMatrix({ player, ledgers, data }) {
  followSetting(player, ledgers[0], (values, _, ledger) => {
    const { tp, fp, fn, tn, total } = values;
    /** @type {Values} */
    const margins = { positives: tp + fn, flagged: tp + fp };
    if (data.outcomes.includes("tn"))
      Object.assign(margins, { negatives: fp + tn, unflagged: fn + tn, total });
    /** @type {Slots} */
    const slots = {
      total_cost: ledger.hasCosts ? amountText(values.total_cost) : "",
      expected: expectedNote(ledger),
    };
    for (const [name, count] of Object.entries(margins)) slots[name] = countText(count);
    for (const cell of data.outcomes) {
      slots[cell] = countText(values[cell]);
      slots[`${cell}_name`] =
        slots[cell] === "1" ? data.names[cell].slice(0, -1) : data.names[cell];
      slots[`${cell}_cost`] = ledger.pays(cell) ? amountText(values[`${cell}_cost`]) : "";
    }
    return slots;
  });
}

/** @typedef {Metric & { parts: Values[], sentence: string[], undefined: string }} Readout */

/** @param {import("./roles.js").Cast<{ entries: Readout[] }>} cast */
export function playReadouts({ player, ledgers, data }) {
  followSetting(player, ledgers[0], (values, _, ledger) =>
    readoutSlots(data.entries, ledger, () => values),
  );
}

/**
 * Give nothing at the saved base rate, where the saved slots hold, with their ranges.
 * @param {Readout[]} entries
 * @param {Ledger} ledger
 * @param {(metric: Metric) => Values} valuesFor
 */
export function readoutSlots(entries, ledger, valuesFor) {
  /** @type {Slots} */
  const slots = {};
  if (ledger.setting.rate === ledger.saved.rate) return slots;
  for (const [index, entry] of entries.entries()) {
    const values = valuesFor(entry);
    const value = workOut(entry.formula, values);
    slots[`value${index}`] = valueText(value);
    slots[`bar${index}`] = percentText(value);
    slots[`sentence${index}`] = Number.isNaN(value)
      ? entry.undefined
      : sentenceOf(entry, values, ledger);
    if (entry.isWithinClass) continue;
    slots[`range${index}`] = "no interval in this file";
    slots[`low${index}`] = slots[`high${index}`] = percentText(value);
  }
  return slots;
}

/** @param {Ledger} ledger */
export function expectedNote({ setting: { rate } }) {
  return rate === null ? "" : `Expected at a base rate of ${rateText(rate)}%, not counted.`;
}

/**
 * @param {Readout} entry
 * @param {Values} values
 * @param {Ledger} ledger
 */
function sentenceOf({ parts, sentence }, values, { setting, counts }) {
  const [part, whole] = parts.map((terms) =>
    Object.entries(terms).reduce((sum, [cell, factor]) => sum + factor * values[cell], 0),
  );
  const isExpected = setting.rate !== null;
  const gaps = counts.isWeighted
    ? [`${isExpected ? "Expected by weight:" : "By weight,"} ${shareText(part / whole)}`, "the"]
    : [`${isExpected ? "Expected: " : ""}${countText(part)}`, countText(whole)];
  return sentence.map((piece, index) => (index ? gaps[index - 1] : "") + piece).join("");
}

/** @param {import("./roles.js").Cast<{ metrics: Metric[] }>} cast */
export function playNarration({ player, ledgers, data }) {
  followSetting(player, ledgers[0], (values, position) => ({
    narration: `At ${position}: ${metricPhrases(data.metrics, () => values)}`,
  }));
}
