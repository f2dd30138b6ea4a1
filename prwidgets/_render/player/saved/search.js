// The searches of best.py and band_search.py, over the thresholds that a ledger has.

import { workOut } from "../formulas.js";
import { Objection } from "./fields.js";
import { metricText } from "./ledger.js";

/**
 * @typedef {import("./ledger.js").Ledger} Ledger
 * @typedef {import("./ledger.js").Metric} Metric
 * @typedef {import("./ledger.js").Values} Values
 * @typedef {{ metric: Metric, bound: number, isFloor: boolean }} Limit
 * @typedef {{ aim: Metric, limits: Limit[] }} Goal
 */

// Values that differ by less than this, relatively, differ only by rounding.
const TIE = 1e-14;

/**
 * @param {Limit[]} limits
 * @param {Values} values
 */
export function areMet(limits, values) {
  return limits.every(({ metric, bound, isFloor }) => {
    const [value, slack] = [workOut(metric.formula, values), TIE * Math.abs(bound)];
    return isFloor ? value >= bound - slack : value <= bound + slack;
  });
}

/**
 * Give the index of the best threshold. Among equals, it is the one that flags least.
 * @param {Ledger} ledger
 * @param {Goal} goal
 */
export function bestThreshold({ values }, { aim, limits }) {
  const merits = values.map((each) => (areMet(limits, each) ? meritOf(aim, each) : Number.NaN));
  const best = Math.max(...merits.filter((merit) => !Number.isNaN(merit)));
  const index = merits.findLastIndex((merit) => merit >= best - TIE * Math.abs(best));
  if (index < 0) throw unreachable(values, { aim, limits });
  return index;
}

/**
 * Give the indices of the best band's two stops. Among equals, take the fewest reviews.
 * @param {Ledger} ledger
 * @param {Goal} goal
 */
export function bestBand({ values, stops }, { aim, limits }) {
  /** @param {string} side */
  const limitsOn = (side) => limits.filter(({ metric }) => metric.side === side);
  const inOrder = stops.toSorted((a, b) => a - b);
  const [passes, flags] = ["pass", "flag"].map((side) =>
    inOrder.filter((at) => areMet(limitsOn(side), values[at])),
  );
  const onReviews = limitsOn("both");
  let best = { merit: Number.NEGATIVE_INFINITY, reviewed: 0, ends: [-1, -1] };
  for (const pass of passes) {
    for (const flag of flags) {
      if (flag < pass) continue;
      const sides = bandValues(values[pass], values[flag]);
      const [merit, { reviewed }] = [meritOf(aim, sides[aim.side]), sides.both];
      const isTied = Math.abs(merit - best.merit) <= TIE * Math.abs(merit);
      const isBetter = isTied ? reviewed <= best.reviewed : merit > best.merit;
      if (isBetter && areMet(onReviews, sides.both)) best = { merit, reviewed, ends: [pass, flag] };
    }
  }
  if (best.ends[0] >= 0) return best.ends;
  throw new Objection(`No band on the slider's steps gives ${limitsText(limits)}.`);
}

/**
 * Give the values that each side's metrics are worked out from, as band.py does.
 * @param {Values} pass at the threshold where rows stop passing
 * @param {Values} flag at the threshold where flags start
 */
export function bandValues(pass, flag) {
  const reviews =
    pass.review_tp_cost + pass.review_fp_cost - flag.review_tp_cost - flag.review_fp_cost;
  const both = {
    total: pass.total,
    reviewed: pass.tp - flag.tp + (pass.fp - flag.fp),
    total_cost: pass.tp_cost + pass.fn_cost + flag.fp_cost + flag.tn_cost + reviews,
  };
  return { pass, flag, both };
}

/**
 * @param {Metric} metric
 * @param {Values} values
 */
function meritOf({ formula, isHigherBetter }, values) {
  return workOut(formula, values) * (isHigherBetter ? 1 : -1);
}

/** @param {Limit[]} limits */
function limitsText(limits) {
  return limits
    .map(
      ({ metric, bound, isFloor }) => `${metric.label} at ${isFloor ? "least" : "most"} ${bound}`,
    )
    .join(" and ");
}

/**
 * @param {Values[]} values
 * @param {Goal} goal
 */
function unreachable(values, { aim, limits }) {
  if (values.some((each) => areMet(limits, each))) {
    return new Objection(`The ${aim.label} is undefined at every stop within the limits.`);
  }
  const nearest = limits.map(({ metric, isFloor }) => {
    const defined = values.map((each) => workOut(metric.formula, each)).filter(Number.isFinite);
    if (!defined.length) return `The ${metric.label} is always undefined.`;
    const text = metricText(metric, (isFloor ? Math.max : Math.min)(...defined));
    return `By itself, the ${isFloor ? "highest" : "lowest"} ${metric.label} is ${text}.`;
  });
  return new Objection(`No stop of this file gives ${limitsText(limits)}. ${nearest.join(" ")}`);
}
