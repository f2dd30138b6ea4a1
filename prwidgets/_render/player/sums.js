// Slots that depend on several controls, added up as sums.py and members/pooled.py do.

import { workOut } from "./formulas.js";
import { WRITERS, countText, percentText, valueText } from "./numerals.js";

/**
 * @typedef {import("./slots.js").Slots} Slots
 * @typedef {object} Pool how to pool the counts of some members
 * @property {string[]} counts the names of a member's numbers
 * @property {Record<string, import("./formulas.js").Tree>} formulas
 */

/**
 * @param {Record<string, string>} sums how each slot is written
 * @param {Slots} slots which hold the parts
 */
export function addedUp(sums, slots) {
  return Object.fromEntries(
    Object.entries(sums).map(([slot, how]) => {
      const sum = Number(slots[`${slot}_a`]) + Number(slots[`${slot}_b`]);
      return [slot, WRITERS[how](Number(sum.toPrecision(13)))];
    }),
  );
}

/**
 * Add the members that the panel follows to all the others, whose totals are in the slot "rest".
 * @param {Pool} pool
 * @param {Slots} slots
 * @returns {Slots}
 */
export function pooled({ counts, formulas }, slots) {
  /** @type {Record<string, number>} */
  const totals = JSON.parse(slots.rest);
  for (let member = 0; `counts${member}` in slots; member++) {
    const numbers = JSON.parse(slots[`counts${member}`]);
    const own = Object.fromEntries(counts.map((name, index) => [name, numbers[index]]));
    for (const name of counts) totals[name] += own[name];
    for (const [name, formula] of Object.entries(formulas)) {
      const value = workOut(formula, own);
      if (Number.isNaN(value)) continue;
      totals[`sum_${name}`] += value;
      totals[`defined_${name}`] += 1;
    }
  }
  /** @type {Slots} */
  const texts = {};
  for (const name of counts) {
    texts[name] = countText(totals[name]);
    texts[`${name}_bar`] = percentText(totals[name] / (totals.fp + totals.fn));
  }
  for (const [name, formula] of Object.entries(formulas)) {
    const macro = totals[`sum_${name}`] / totals[`defined_${name}`];
    for (const [how, value] of Object.entries({ micro: workOut(formula, totals), macro })) {
      texts[`${how}_${name}`] = valueText(value);
      texts[`${how}_${name}_bar`] = percentText(value);
    }
    texts[`defined_${name}`] = countText(totals[`defined_${name}`]);
  }
  return texts;
}
