import { playBandReadouts, playZones } from "./band.js";
import { playCurves } from "./curves.js";
import { playMatrix, playNarration, playReadouts } from "./followers.js";
import { playGoal } from "./goal.js";
import { playLining } from "./lining.js";
import { playMap } from "./map.js";
import { playSetting } from "./setting.js";

/**
 * A panel in a saved page, and what Python's Role says of it.
 * @template Data
 * @typedef {object} Cast
 * @property {HTMLElement} root
 * @property {import("./player.js").SavedPlayer} player
 * @property {Data} data
 * @property {import("./changes.js").Changes} changes
 * @property {import("./ledger.js").Ledger[]} ledgers empty if the page holds none for its model
 * @property {import("./map.js").Variant[]} variants
 */

/** @typedef {Record<string, (cast: Cast<any>) => void>} Roles */

/** @type {Roles} */
export const ROLES = {
  "band readouts": playBandReadouts,
  curves: playCurves,
  goal: playGoal,
  lining: playLining,
  map: playMap,
  matrix: playMatrix,
  narration: playNarration,
  readouts: playReadouts,
  setting: playSetting,
  zones: playZones,
};
