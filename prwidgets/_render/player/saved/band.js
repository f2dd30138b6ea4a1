// A band's table and readouts under the reader's own costs and base rate. They depend on both
// handles, so they are worked out at each move, and not kept in tables.

import { amountText, countText } from "../numerals.js";
import { expectedNote, readoutSlots } from "./followers.js";
import { bandValues } from "./search.js";

/**
 * @typedef {ReturnType<typeof bandValues>} Sides
 * @typedef {import("../slots.js").Slots} Slots
 */

/**
 * @param {import("./roles.js").Cast<unknown>} cast
 * @param {(sides: Sides, ledger: import("./ledger.js").Ledger) => Slots} slotsOf
 */
function followBand({ player, ledgers: [ledger] }, slotsOf) {
  ledger.listeners.add(() => player.redraw());
  player.screens.add(() => {
    const ends = player.controls.map(({ position }) => ledger.thresholds.indexOf(position));
    const [pass, flag] = [Math.min(...ends), Math.max(...ends)].map((at) => ledger.values[at]);
    player.own =
      ledger.setting === ledger.saved
        ? { total_cost_typed: "" }
        : slotsOf(bandValues(pass, flag), ledger);
  });
}

/** @param {import("./roles.js").Cast<unknown>} cast */
export function playZones(cast) {
  followBand(cast, ({ pass, flag, both }, ledger) => {
    const positives = {
      pass: pass.fn,
      review: pass.tp - flag.tp,
      flag: flag.tp,
      total: pass.tp + pass.fn,
    };
    const negatives = {
      pass: pass.tn,
      review: pass.fp - flag.fp,
      flag: flag.fp,
      total: pass.fp + pass.tn,
    };
    /** @type {Slots} */
    const slots = {
      total_cost: ledger.hasCosts ? amountText(both.total_cost) : "",
      expected: expectedNote(ledger),
    };
    // A page that was saved with no costs has a place of its own for them, empty until now.
    slots.total_cost_typed = slots.total_cost;
    for (const zone of /** @type {const} */ (["pass", "review", "flag", "total"])) {
      const counts = [positives[zone], negatives[zone], positives[zone] + negatives[zone]];
      for (const [line, count] of counts.entries()) slots[`${zone}${line}`] = countText(count);
    }
    return slots;
  });
}

/** @param {import("./roles.js").Cast<{ entries: import("./followers.js").Readout[] }>} cast */
export function playBandReadouts(cast) {
  followBand(cast, (sides, ledger) =>
    readoutSlots(cast.data.entries, ledger, ({ side }) => sides[side]),
  );
}
